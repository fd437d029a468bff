import io

import pytest
from django.urls import reverse
from PIL import Image

from decks.models import Visibility
from decks.shapes import SHAPES, SIDE
from games import queries
from games.actions import chat_and_lines
from games.engines.records import replay
from games.keepsakes import picture
from tests.factories import make_edition, make_user
from tests.games.tables import act, finish, play_to, started_table, state_of


def page(client, table, name, **query):
    return client.get(reverse(f"games:{name}", args=[table.pk]), query)


@pytest.mark.parametrize("name", ["story", "replay", "record", "picture", "booklet", "preview"])
def test_nothing_of_a_game_is_offered_before_its_end(client_of, edition, members, name):
    table = play_to(started_table(edition, members[:3]), "choose")
    assert page(client_of(members[0]), table, name).status_code == 409


def test_anybody_gets_a_public_decks_story_replay_record_and_picture(client, db):
    edition = make_edition(visibility=Visibility.PUBLIC)
    table = finish(started_table(edition, [make_user(name) for name in ["<Ada>", "Bo", "Cy"]]))
    state = state_of(table)
    first = state.rounds[0]
    act(table, chat_and_lines.write_line, table.seating[first.owner].user, first.winner, "<b>Night fell</b>", "key")

    story = page(client, table, "story")
    assert [f"c{told.card.number:02}" for told in story.context["told"].story] == list(state.storyline)
    assert "&lt;b&gt;Night fell" in story.text
    assert "<Ada>" not in story.text
    assert edition.cards.first().photographer in story.text

    for step, round in [("2", state.rounds[1]), ("x", first), ("99", state.rounds[-1])]:
        shown = page(client, table, "replay", step=step)
        assert shown.context["step"].round == round
        assert "<Ada>" not in shown.text

    assert replay(page(client, table, "record").content)["ranking"] == list(state.ranking)
    assert Image.open(io.BytesIO(page(client, table, "picture").content)).width == picture.WIDTH


def test_only_a_roll_that_passes_between_two_people_is_owed(edition, members):
    table = finish(started_table(edition, members[:4], size=5))
    [bot] = [seat.name for seat in table.seating if seat.is_bot]
    picks = queries.picks(table)
    assert [pick.picker for pick in picks] == [queries.players(table)[seat] for seat in state_of(table).ranking]
    for pick in picks:
        assert pick.is_debt == (pick.picker != pick.investor and bot not in (pick.picker, pick.investor))
        assert pick.investor == bot or pick.roll == f"Roll of {pick.investor}"


def test_card_figures_count_peoples_moves_in_finished_games_only(edition, members, django_assert_num_queries):
    play_to(started_table(edition, members[:3]), "pick")
    table = finish(started_table(edition, members[:2], size=4))
    people, rounds = [seat.number for seat in table.seating if seat.user], state_of(table).rounds
    with django_assert_num_queries(2):
        figures = queries.card_figures(edition)
    for name, card in queries.cards(table).items():
        assert figures[card.pk].played == sum(round.played[seat] == name for round in rounds for seat in people)
        assert figures[card.pk].chosen == sum(round.votes[seat] == name for round in rounds for seat in people)
    assert sum(each.chosen for each in figures.values()) == 2 * len(rounds)


def test_there_are_seven_different_outlines_within_their_square():
    assert len({shape.outline for shape in SHAPES}) == 7
    assert all(0 <= value <= SIDE for shape in SHAPES for point in shape.outline for value in point)
