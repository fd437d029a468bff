from dataclasses import replace
from functools import cache
from itertools import cycle
from random import Random

import numpy as np
import pytest

from games import positions
from games.bot_briefs import brief_bots
from games.engines import photocracy
from games.engines.contract import BotContext
from games.engines.photocracy.bots import reader, taste
from games.engines.photocracy.moves import ChooseShapes, HandIn
from games.engines.simulation import made_up_deck, simulate
from tests.games.tables import fresh, move, started_table
from tests.games.test_bots import flat
from tests.games.test_bots import simulate as command
from tests.subjects.seeing import depict
from vision import vectors, vocabulary


def showing(*words):
    return vectors.pack(vectors.unit(vocabulary.vectors_of(vocabulary.named(words)).sum(axis=0)))


@cache
def deck():
    """Its subjects lie as far apart as photographs' do, and have nothing to do with its colours."""
    subjects = vectors.unit(np.random.default_rng(0).normal(size=(100, 24)))
    rows = np.hstack([subjects * 0.4**0.5, np.full((100, 1), 0.6**0.5), np.zeros((100, vectors.WIDTH - 25))])
    return made_up_deck([card.likeness for card in made_up_deck().cards], [vectors.pack(row) for row in rows])


@cache
def figures(bots, games, sighted=True):
    return simulate(photocracy, deck(), bots.split(), games, {}, 0, sighted)


@pytest.fixture
def view():
    state = photocracy.begin(photocracy.deal(deck(), 5, {}, Random(0)).setup)
    view = photocracy.view(photocracy.apply(state, 0, ChooseShapes((0, 1, 2, 3))), 1)
    hand = ("brown wall", "white dog")
    return replace(view, storyline=("brown dog",), hand=hand, films=dict.fromkeys(hand, ("A",)), bill={"A": 1})


LIKENESSES = {"brown dog": flat(40, 15, 25), "brown wall": flat(40, 15, 25), "white dog": flat(65)}
SUBJECTS = {"brown dog": showing("dog"), "brown wall": showing("building"), "white dog": showing("dog", "snow")}


def handed_in(bot, view, subjects):
    return [bot(view, BotContext(seed, LIKENESSES, Random(seed), subjects)) for seed in range(40)]


@pytest.mark.parametrize("bot", [reader, taste])
def test_a_brown_dog_is_followed_by_a_dog_and_without_the_model_by_a_brown_wall(bot, view):
    assert handed_in(bot, view, SUBJECTS).count(HandIn("white dog")) > 20
    assert handed_in(bot, view, {}).count(HandIn("brown wall")) > 35


def test_a_card_that_is_not_described_yet_is_not_shunned(view):
    subjects = {card: SUBJECTS[card] for card in ("brown dog", "white dog")}
    assert handed_in(reader, view, subjects).count(HandIn("brown wall")) > 20


def test_stories_are_closer_in_subject_than_by_looks_alone():
    assert figures("reader " * 5, 10, sighted=False)["neighbour_nearness"] == pytest.approx(0.5, abs=0.1)
    assert figures("reader " * 5, 10)["neighbour_nearness"] > 0.7


def test_a_table_of_bots_draws_cards_and_a_newcomer_can_beat_it():
    found = figures("taste" + " reader" * 4, 50)
    assert found["drawless_round_share"] < 0.5
    assert found["draw_share"] == pytest.approx(figures("reader reader taste taste taste", 20)["draw_share"], abs=0.08)
    assert found["bots"]["taste"]["win_share"] > 0.05


def test_the_command_plays_with_a_decks_stored_vectors(edition):
    for card, term in zip(edition.cards.all(), vocabulary.SUBJECTS, strict=False):
        depict(card, term.word)
    arguments = "photocracy", "--games", 10, "--bot", "taste", "--deck", edition.deck.slug
    assert command(*arguments)["neighbour_nearness"] > command(*arguments, "--looks-only")["neighbour_nearness"]


def test_a_tables_bots_are_told_what_the_cards_in_their_view_show_and_no_others(edition, members):
    for card, term in zip(edition.cards.all(), cycle(vocabulary.SUBJECTS)):
        depict(card, term.word)
    table = started_table(edition, members[:3])
    move(table, 0)
    positions.state_of(table := fresh(table))
    [(view, context)] = brief_bots(table, [table.seats.get(number=1)]).values()
    assert set(context.subjects) == {*view.hand, *view.storyline}
    opening = edition.cards.get(number=table.deal.pictures[view.storyline[0]])
    assert context.subjects[view.storyline[0]] == bytes(opening.image.depiction.vector)
