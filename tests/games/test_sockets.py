"""Real sockets to a real server."""

import json
import re
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from curation.models import Standing
from games import queries
from games.live.viewers import SHUT
from games.models import Move, Pace, Table
from tests.factories import make_user
from tests.games.tables import fresh, keep_seats, play_to, started_table, state_of
from tests.servers import Site

MALFORMED = [
    b"\x00binary",
    "",
    "not JSON",
    "null",
    "[" * 20_000,
    '{"type": "start"}',
    '{"type": "start", "id": 7}',
    '{"type": "start", "id": "\\ud800"}',
    '{"type": "dance", "id": "a"}',
    '{"type": ["move"], "id": "a"}',
    '{"type": "move", "id": "a"}',
    '{"type": "move", "id": "a", "turn": true, "move": {}}',
    '{"type": "move", "id": "a", "turn": 1, "move": null}',
    '{"type": "move", "id": "a", "turn": 1, "move": {"kind": "hand_in", "card": ["c01"]}}',
    '{"type": "move", "id": "a", "turn": 1, "move": {"kind": "hand_in", "card": "\\u0000"}}',
    '{"type": "move", "id": "a", "turn": 1, "move": {"kind": "shapes", "shapes": [[], NaN]}}',
    '{"type": "say", "id": "a", "text": 5}',
    '{"type": "line", "id": "a", "card": "\\u0000", "text": "x"}',
    '{"type": "resize", "id": "a", "size": 99999999999999999999}',
    '{"type": "replace", "id": "a", "seat": 99999999999999999999, "offer": true}',
]


def seated(socket_of, table, servers=None):
    """A socket for each seat, all showing the same version."""
    options = [{"server": servers[seat.number % len(servers)]} if servers else {} for seat in table.seating]
    sockets = [socket_of(table, seat.user, **chosen) for seat, chosen in zip(table.seating, options, strict=True)]
    for socket in sockets:
        socket.until(lambda snapshot: snapshot["version"] >= table.version + len(sockets))
    return sockets


def catch_up(table, sockets):
    version = fresh(table).version
    return [socket.until(lambda snapshot: snapshot["version"] >= version) for socket in sockets]


def frames_until_shut(socket):
    start = len(socket.frames)
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda snapshot: False)
    assert closed.value.rcvd.code == SHUT
    return socket.frames[start:]


def test_malformed_messages_are_refused_and_change_nothing(socket_of, edition, members):
    table = keep_seats(play_to(started_table(edition, members[:3]), "hand_in"))
    host = socket_of(table, members[0])
    version = host.until(bool)["version"]
    for message in MALFORMED:
        host.connection.send(message)
        reply = host.reply()
        assert (reply["type"], bool(reply["reason"])) == ("refused", True), message
    for watcher in [socket_of(table, members[5]), socket_of(table, members[0], path="screen/socket/")]:
        assert watcher.until(bool)["view"]["hand"] == []
        assert "no seat" in watcher.ask("say", text="Hello")["reason"]
        assert "no seat" in watcher.ask("end")["reason"]
    assert fresh(table).version == version


def test_whoever_loses_access_gets_nothing_more(socket_of, edition, members):
    table = play_to(started_table(edition, members[:5]), "choose")
    for outsider in [socket_of(table), socket_of(table, make_user()), socket_of(Table(), members[0])]:
        assert frames_until_shut(outsider) == []
    stays, removed, deactivated, signed_out, reset = seated(socket_of, table)
    users = [seat.user for seat in table.seating]
    edition.call.memberships.filter(user=users[1]).update(standing=Standing.REMOVED)
    type(users[2]).objects.filter(pk=users[2].pk).update(is_active=False)
    for session in Session.objects.all():
        if session.get_decoded()["_auth_user_id"] == str(users[3].pk):
            session.delete()
    users[4].set_password("another one")
    users[4].save()

    removed.send_move()
    assert stays.ask("say", text="Just us now")["type"] == "done"

    for socket in [removed, deactivated, signed_out, reset]:
        assert "Just us" not in json.dumps(frames_until_shut(socket))
    assert fresh(table).move_count == table.move_count


def test_no_frame_of_a_whole_game_holds_a_secret(socket_of, edition, members):
    table = started_table(edition, members[:4])
    players, spectator = seated(socket_of, table), socket_of(table, members[5])
    pictures = {str(card.pk): name for name, card in queries.cards(table).items()}
    seen = {seat: set() for seat in [0, 1, 2, 3, None]}
    while not (state := state_of(table)).ranking:
        sockets = {**dict(enumerate(players)), None: spectator}
        if state.shown and not any(state.votes):  # rejoin once a round
            sockets[1] = players[1] = socket_of(table, table.seating[1].user)
            players[1].until(bool)
        catch_up(table, sockets.values())
        for seat, socket in sockets.items():
            is_blind = seat is None or state.phase == "shapes" or (seat == 0 and not state.rounds)
            seen[seat].update(state.storyline, state.shown, () if is_blind else state.hands[seat])
            sent = json.dumps(socket.frames)
            named = {*re.findall(r'"(c\d+)"', sent), *(name for pk, name in pictures.items() if pk in sent)}
            assert named <= seen[seat]
            assert state.secret not in sent
            socket.frames.clear()
        assert players[fresh(table).to_move[0]].move()["type"] == "done"
    assert len(state.rounds) >= 7


def race_at_one_table(socket_of, table, servers):
    sockets = seated(socket_of, table, servers)
    second_tab = socket_of(table, table.seating[1].user, server=servers[0])
    hand = second_tab.until(bool)["view"]["hand"]

    # Two different cards from one seat at once: one counts.
    for tab, card in zip([sockets[1], second_tab], hand, strict=False):
        tab.send_move({"kind": "hand_in", "card": card})
    assert sorted(tab.reply()["type"] for tab in [sockets[1], second_tab]) == ["done", "refused"]
    assert len(state_of(table).hands[1]) == 6

    # Everybody at once, from the same version: all count, and the reveal happens once.
    for movers in [sockets[2:], sockets]:
        catch_up(table, sockets)
        for socket in movers:
            socket.send_move()
        assert {socket.reply()["type"] for socket in movers} == {"done"}
    views = [snapshot["view"] for snapshot in catch_up(table, sockets)]
    assert {(view["rounds"], len(view["storyline"]), view["reveal"]["winner"]) for view in views} == {
        (1, 2, state_of(table).storyline[1])
    }
    assert Move.objects.filter(table=table).count() == 1 + 6 + 7
    return sockets


def test_simultaneous_moves_all_count_and_a_double_move_counts_once(site, socket_of, edition, members):
    race_at_one_table(socket_of, play_to(started_table(edition, members), "hand_in"), [site])


def test_a_move_at_the_deadline_has_one_outcome_on_all_screens(socket_of, edition, members):
    for margin_ms in [-20, 5, 15, 2000]:
        table = started_table(edition, members[:3], pace=Pace.BRISK)
        sockets = seated(socket_of, table)
        Table.objects.filter(pk=table.pk).update(
            deadline=timezone.now() + timedelta(milliseconds=margin_ms), version=99
        )

        reply = sockets[0].move({"kind": "shapes", "shapes": [5, 6]})
        if margin_ms > 0:
            sockets[1].ask("back")  # it prompts the bots, which otherwise wait for the pulse

        views = [socket.until(lambda snapshot: snapshot["turn"] == 1)["view"] for socket in sockets]
        stored = table.moves.get()
        assert stored.by_bot == (reply["type"] == "refused")
        assert [view["shapes"] for view in views] == [stored.data["shapes"]] * 3


@pytest.mark.services
def test_two_web_processes_share_one_game_even_after_idling(site, socket_of, edition, members, tmp_path):
    other = Site(tmp_path / "other.log")
    try:
        other.start()
        table = play_to(started_table(edition, members), "hand_in")
        sockets = race_at_one_table(socket_of, table, [site, other])
        time.sleep(6)  # longer than redis-py waits, unless it is told otherwise
        while (table := fresh(table)).to_move:
            catch_up(table, sockets)
            assert sockets[table.to_move[0]].move()["type"] == "done"
        assert {snapshot["status"] for snapshot in catch_up(table, sockets)} == {"finished"}
    finally:
        other.stop()
    assert "Traceback" not in other.log
    assert "Could not listen" not in other.log + site.log
