import io
import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from darkroom import likeness
from games.engines import photocracy
from games.engines.contract import BotContext
from games.engines.photocracy.bots import reader, taste
from games.engines.photocracy.moves import Choose, ChooseShapes, HandIn
from games.engines.photocracy.state import Phase
from games.engines.simulation import made_up_deck
from tests.factories import image_bytes

DECK = made_up_deck()


def simulate(*arguments):
    printed = io.StringIO()
    call_command("simulate_games", *map(str, arguments), stdout=printed)
    return json.loads(printed.getvalue())


def flat(lightness, a=0, b=0):
    return likeness.describe(np.tile([float(lightness), a, b], (likeness.GRID, likeness.GRID, 1)))


@pytest.fixture
def view():
    state = photocracy.begin(photocracy.deal(DECK, 5, {}, Random(0)).setup)
    return photocracy.view(photocracy.apply(state, 0, ChooseShapes((0, 1, 2, 3))), 1)


@pytest.mark.parametrize(
    ("players", "rounds", "deviation", "void", "joint"),
    [
        (3, 10.85, 1.4, 0, 0.206),
        (4, 10.37, 1.5, 0, 0.15),
        (5, 11.31, 2, 0.07, 0.132),
        (6, 13.03, 2.7, 0.172, 0.131),
        (7, 14.87, 3.4, 0.255, 0.124),
    ],
)
def test_random_play_gives_the_rules_figures(players, rounds, deviation, void, joint):
    games = 250
    figures = simulate("photocracy", "--players", players, "--games", games, "--bot", "random")
    assert figures["mean_rounds"] == pytest.approx(rounds, abs=3 * deviation / games**0.5)
    assert figures["void_share"] == pytest.approx(void, abs=0.025 if void else 0)
    assert figures["joint_finish_share"] == pytest.approx(joint, abs=3 * (joint * (1 - joint) / games) ** 0.5)


def test_a_reader_among_four_tastes_wins_more_than_its_share():
    bots = simulate("photocracy", "--games", 150, "--bot", "reader", "--bot", "taste")["bots"]
    assert (bots["reader"]["seats"], bots["taste"]["seats"]) == (1, 4)
    assert bots["reader"]["times_fair"] >= 1.5


def test_a_seed_repeats_a_simulation():
    first, again, other = (simulate("photocracy", "--games", 5, "--bot", "taste", "--seed", seed) for seed in (1, 1, 2))
    assert first == again
    assert first["mean_rounds"] != other["mean_rounds"]


def test_bots_play_with_a_folder_of_photographs(tmp_path):
    for seed in range(64):
        (tmp_path / f"{seed}.jpg").write_bytes(image_bytes(seed))
    assert simulate("photocracy", "--games", 2, "--bot", "reader", "--photos", tmp_path)["mean_rounds"] >= 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "no game called 'chess'"),
        (["photocracy", "--players", 8], "from 3 to 7"),
        (["photocracy", "--games", 0], "1 or more"),
        (["photocracy", "--bot", "oracle"], "reader, taste, random"),
        (["photocracy", "--players", 3, "--bot", "taste,taste,taste,taste"], "4 bots cannot sit in 3"),
        (["photocracy", "--house-rule", "none"], "storyteller_votes"),
        (["photocracy", "--photos", "no-such-folder"], "no pictures"),
    ],
)
def test_a_wrong_option_is_explained(arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(*arguments)


def test_a_bot_continues_a_night_with_a_night(view):
    likenesses = dict.fromkeys(view.hand, flat(85, 10, 40)) | {view.storyline[0]: flat(10), view.hand[3]: flat(14)}
    assert {reader(view, BotContext(seed, likenesses, Random(seed))) for seed in range(10)} == {HandIn(view.hand[3])}


def test_tastes_differ_by_more_than_their_noise(view):
    likenesses = {card: DECK.cards[index].likeness for index, card in enumerate(photocracy.cards_in(view))}
    assert len({taste(view, BotContext(seed, likenesses, Random(0))) for seed in range(30)}) > 1


def test_a_reader_sheds_the_dear_film_only_late_in_the_game(view):
    likenesses = {view.storyline[0]: flat(50), "fitting": flat(50), "dear": flat(58)}
    films, bill = {"fitting": ("cheap",), "dear": ("costly",)}, {"cheap": 500, "costly": 2000}
    early = replace(view, hand=("fitting", "dear"), films=films, bill=bill)
    late = replace(early, hand_sizes=(1, 2, 4, 4, 4))
    assert [reader(each, BotContext(0, likenesses, Random(0))).card for each in (early, late)] == ["fitting", "dear"]


def test_a_reader_does_not_risk_two_cards_on_its_own(view):
    view = replace(view, phase=Phase.CHOOSE, shown=("own", "rival", "odd", "odder"), played="own")
    likenesses = {view.storyline[0]: flat(50), "own": flat(50), "rival": flat(52), "odd": flat(0), "odder": flat(100)}
    assert reader(view, BotContext(0, likenesses, Random(0))) == Choose("rival")
