"""The second game at the first one's tables."""

import json
import re
from random import Random

import pytest
from django.urls import reverse

from decks.models import Deck, Visibility
from games.actions import hosting, playing, seating
from games.engines import ENGINES
from games.engines.records import replay
from games.engines.simulation import made_up_deck, play
from games.engines.wind_the_film.cards import SUNSET
from games.identity import Person
from games.live import snapshots
from games.models import Pace, Status, Table
from runtime.refusals import Refused
from tests.factories import make_edition, make_user
from tests.games import tables


@pytest.fixture
def table(edition, members):
    table = Table(edition=edition, game_slug="wind-the-film", size=2, pace=Pace.DAILY)
    seating.open_table(table, Person(members[0].pk), "")
    tables.act(table, seating.sit, members[1], "")
    return tables.act(table, hosting.start, members[0])


def test_the_lobby_offers_both_games_and_a_small_deck_says_why_it_seats_fewer(edition, members, client_of):
    client, url = client_of(members[0]), reverse("games:new-table", args=[edition.deck.slug])
    lobby = client.get(reverse("games:lobby")).text
    assert f"{url}?game=photocracy" in lobby
    assert f"{url}?game=wind-the-film" in lobby

    page = client.get(f"{url}?game=wind-the-film")
    assert page.context["form"].fields["size"].choices == [(2, 2)]
    assert "This deck has 70 cards" in page.text
    assert "three need 72" in page.text
    assert client.post(f"{url}?game=wind-the-film", {"size": 3, "pace": 0}).context["form"].errors["size"]

    client.post(f"{url}?game=wind-the-film", {"size": 2, "pace": 0, "must_wind": "on", "against_bots": ""})
    assert tables.state_of(Table.objects.get()).must_wind


def test_the_rules_page_credits_the_designer_and_marks_the_rulings(client, db):
    page = client.get(reverse("games:rules", args=["wind-the-film"])).text
    assert "Saashi" in page
    assert "unaffiliated" in page
    assert page.count("<strong>Ruling") == 1 + 5  # one says what a ruling is


def test_cards_once_taken_cannot_be_put_back(table):
    table = tables.move(table, 0)
    again = {"kind": "take", "row": 1, "side": "left", "count": 1}
    with pytest.raises(Refused, match="cannot be put back"):
        tables.act(table, playing.make_move, table.seating[0].holder, 1, again, "another")
    assert tables.fresh(table).move_count == 1


def test_a_bot_finishes_the_turn_of_a_player_whose_time_ran_out(table):
    table = tables.let_time_pass(tables.move(table, 0), days=2)
    playing.move_bots.run(str(table.pk))
    assert tables.fresh(table).to_move == [1]
    assert table.moves.get(by_bot=True).data["kind"] == "play"


def test_no_frame_holds_a_hidden_card_or_its_picture(table, socket_of):
    sockets = {seat.number: socket_of(table, seat.user) for seat in table.seating}
    sockets[None] = socket_of(table, table.seating[0].user, path="screen/socket/")
    for socket in sockets.values():
        socket.until(lambda snapshot: snapshot["view"])
    first, faces = tables.state_of(table), snapshots.faces(table)
    assert sockets[0].move({"kind": "take", "row": 0, "side": "left", "count": 3})["type"] == "done"
    state = tables.state_of(table)

    face_up = {row[column] for row in first.grid for column in (0, 3)}
    for seat, socket in sockets.items():
        socket.until(lambda snapshot: snapshot["turn"] == 1)
        heard = json.dumps(socket.frames)
        seen = face_up | set(() if seat is None else state.hands[seat])
        assert set(re.findall(r'"([A-G]\d+)"', heard)) == seen
        assert {card for card in first.cards if card != SUNSET and faces[card]["url"] in heard} == seen


def test_each_album_is_drawn_as_a_picture_of_its_own(client_of, db):
    players = [make_user("Ada"), make_user("Bo")]
    table = Table(edition=make_edition(visibility=Visibility.SITE), game_slug="wind-the-film", size=2)
    seating.open_table(table, Person(players[0].pk), "")
    tables.act(table, seating.sit, players[1], "")
    table = tables.finish(tables.act(table, hosting.start, players[0]))
    client, url = client_of(players[0]), reverse("games:picture", args=[table.pk])
    winner, other = table.game.engine.outcome(tables.state_of(table)).ranking
    drawn = [client.get(url, query).content for query in [{}, {"seat": winner}, {"seat": other}]]
    assert drawn[0] == drawn[1] != drawn[2]


def test_the_last_turns_points_account_for_every_change_of_score():
    engine, chance, big_shots = ENGINES["wind-the-film"], Random(1), 0
    steps = engine.review(play(engine, made_up_deck(), ["planner", "random", "random"], {}, chance))
    scores = [-18] * 3
    for step in steps:
        player = step.players[step.turn.seat]
        assert player.last_gain.total == player.score - scores[step.turn.seat]
        assert player.last_gain.face_down == -2 * sum(not laid.is_face_up for laid in step.turn.laid)
        scores[step.turn.seat] = player.score
        big_shots += player.last_gain.big_shot
    assert big_shots == sum(each.points.big_shot for player in steps[-1].players for each in player.sets) > 0


def test_a_finished_game_has_its_album_replay_record_and_rematch(table, members, client_of):
    table, client = tables.finish(table), client_of(members[0])
    turns = tables.state_of(table).turns

    def page(name, **query):
        return client.get(reverse(f"games:{name}", args=[table.pk]), query)

    shared, final = page("story"), replay(page("record").content)
    assert [album.score for album in shared.context["albums"]] == sorted(final["scores"], reverse=True)
    for album in shared.context["albums"]:
        assert f"{table.seating[album.seat].name}’s album" in shared.text
        assert len(album.story) == sum(number > 0 for each in final["sets"][album.seat].values() for number in each)
    assert page("picture", seat=2).status_code == 404
    assert f"Move 1: {table.seating[0].name} takes 1 card" in page("replay").text
    assert "plays two last cards" in page("replay", step=len(turns)).text
    assert replay(page("record").content)["finished"]

    for member in members[:2]:
        client_of(member).post(reverse("games:rematch", args=[table.pk]))
    rematch = tables.fresh(table).rematch
    assert (rematch.game_slug, rematch.status) == ("wind-the-film", Status.PLAYING)


def test_a_guest_who_asks_for_an_album_that_is_not_there_is_not_sent_to_sign_in(table, client):
    Deck.objects.update(visibility=Visibility.PUBLIC)
    assert client.get(reverse("games:picture", args=[tables.finish(table).pk]), {"seat": 9}).status_code == 404
