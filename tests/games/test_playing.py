from collections import OrderedDict

import pytest
from django.core import mail

from games import clocks, positions, queries
from games.actions import chat_and_lines, playing, presence, seating
from games.identity import Person
from games.models import Deal, Move, Pace, Status
from runtime import jobs
from runtime.refusals import Refused
from tests.games.tables import act, fresh, let_time_pass, move, play_to, play_until, started_table, state_of

PAST_A_BRISK_MOVE = 31 + clocks.TIME_TO_LOOK.seconds


def stay(table, seats):
    presence.note_presence(fresh(table), [table.seating[number].holder for number in seats])


def test_a_repeated_move_applies_once_even_after_the_game_has_moved_on(edition, members):
    table = started_table(edition, members[:3])
    repeat = table, playing.make_move, table.seating[0].user, 0, {"kind": "shapes", "shapes": [0, 1]}
    act(*repeat, "first")
    assert act(*repeat, "first").move_count == 1
    with pytest.raises(Refused, match="moved on"):
        act(*repeat, "second")


def test_a_move_out_of_turn_changes_nothing(edition, members):
    table = play_to(started_table(edition, members[:3]), "hand_in")
    hands = state_of(table).hands
    for user, card, reason in [
        (table.seating[0].user, hands[0][0], "storyteller hands in no card"),
        (table.seating[1].user, hands[2][0], "own hand"),
        (members[5], hands[1][0], "no seat"),
    ]:
        with pytest.raises(Refused, match=reason):
            act(table, playing.make_move, user, 1, {"kind": "hand_in", "card": card}, "key")
    assert (fresh(table).version, Move.objects.count()) == (table.version, 1)


def test_a_process_that_remembers_nothing_finds_the_same_position(edition, members, monkeypatch):
    table = play_until(started_table(edition, members[:4]), lambda state: len(state.rounds) == 3 and state.shown)
    before = state_of(table)
    monkeypatch.setattr(positions, "_recent", OrderedDict())
    assert state_of(table) == before


def test_a_game_stored_in_version_1_still_opens(edition, members, monkeypatch):
    table = started_table(edition, members[:4])
    cards = [[f"c{number:02}", ["Film"]] for number in range(1, 65)]
    setup = {
        "version": 1,
        "players": 4,
        "storyteller_votes": False,
        "secret": "ab",
        "prices": {"Film": 1},
        "cards": cards,
    }
    Deal.objects.update(setup=setup)
    stored = [
        {"kind": "shapes", "shapes": [0, 3, 6]},
        *({"kind": "hand_in", "card": card} for card in ["c08", "c15", "c22"]),
    ]
    for seat, data in enumerate(stored):
        table.moves.create(number=seat + 1, seat=seat, data=data, by_bot=False)
    table.move_count, table.state = 4, None
    monkeypatch.setattr(positions, "_recent", OrderedDict())
    assert positions.state_of(table).shown == ("c15", "c22", "c08")


def test_bots_move_through_jobs_until_a_person_is_asked(edition, members):
    table = started_table(edition, members[:1], size=5)
    me = table.seat_of(Person(members[0].pk)).number
    for _ in range(6):
        jobs.run_all()
        assert fresh(table).to_move == [me]
        move(table, me)
    assert table.moves.filter(by_bot=False).count() == 6


@pytest.mark.parametrize("phase", ["shapes", "hand_in", "choose", "pick"])
@pytest.mark.parametrize("who", ["host", "storyteller", "last to move"])
def test_play_goes_on_whoever_leaves_in_whatever_phase(edition, members, phase, who):
    table = play_to(started_table(edition, members[:3]), phase)
    host = table.seat_of(Person(members[0].pk)).number
    gone = {"host": host, "storyteller": state_of(table).storyteller, "last to move": table.to_move[-1]}[who]
    table, turn = let_time_pass(table, minutes=1), table.game.engine.turn
    stay(table, {0, 1, 2} - {gone})
    until = turn(state_of(table)) + 3
    while table.status is Status.PLAYING and turn(state_of(table)) < until:
        jobs.run_all()
        if (table := fresh(table)).to_move:
            assert gone not in table.to_move
            table = move(table, table.to_move[0])
    assert set(table.moves.filter(by_bot=True).values_list("seat", flat=True)) <= {gone}


def test_a_bot_stands_in_until_the_player_is_back(edition, members):
    table = started_table(edition, members[:3])
    first = table.seating[0].user
    act(table, seating.leave, first)
    jobs.run_all()
    assert table.moves.get().by_bot

    play_to(act(table, presence.come_back, first), "choose")
    jobs.run_all()

    assert 0 in fresh(table).to_move


def test_a_game_that_everybody_has_left_waits_and_the_first_one_back_finds_no_bots_at_work(edition, members):
    table = let_time_pass(started_table(edition, members[:3]), hours=5)
    assert clocks.left_to_bots(table) == []
    act(table, presence.come_back, table.seating[1].user)
    jobs.run_all()
    assert fresh(table).move_count == 0


def test_when_time_runs_out_a_late_move_is_refused_with_no_worker_and_then_a_bot_moves(edition, members):
    table = let_time_pass(started_table(edition, members[:3], pace=Pace.BRISK), seconds=PAST_A_BRISK_MOVE)
    stay(table, [0, 1, 2])
    with pytest.raises(Refused, match="time ran out"):
        move(table, 0)
    jobs.run_all()
    table = fresh(table)
    assert (table.moves.get().by_bot, [seat.is_away for seat in table.seating]) == (True, [True, False, False])
    assert not clocks.is_overdue(table)


def test_an_outage_costs_nobody_their_time(edition, members):
    table = let_time_pass(started_table(edition, members[:3], pace=Pace.BRISK), seconds=PAST_A_BRISK_MOVE)
    playing.move_bots.run(str(table.pk))
    table = act(table, presence.come_back, table.seating[1].user)
    jobs.run_all()
    assert not move(table, 0).moves.get().by_bot


def test_by_post_time_runs_out_with_nobody_watching(edition, members):
    table = let_time_pass(started_table(edition, members[:3], pace=Pace.DAILY), hours=25)
    jobs.run_all()
    assert table.moves.get().by_bot


def test_a_move_made_while_the_bot_thinks_is_the_one_that_counts(edition, members, monkeypatch):
    table = started_table(edition, members[:3])
    act(table, seating.leave, table.seating[0].user)

    def think_slowly(function, *arguments, seconds):
        move(table, 0)
        return function(*arguments)

    monkeypatch.setattr(playing, "isolated", think_slowly)
    jobs.run_all()
    assert not table.moves.get().by_bot


def test_by_post_nobody_is_hurried_and_a_mail_says_whose_move_it_is(edition, members, settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://club.example"
    table = let_time_pass(started_table(edition, members[:3], pace=Pace.SLOW), days=2)
    stay(table, [1])
    jobs.run_all()
    [letter] = mail.outbox
    assert (letter.to, fresh(table).move_count) == ([table.seating[0].user.email], 0)
    assert f"https://club.example{table.get_absolute_url()}" in letter.body

    move(move(table, 0), 1)  # seat 1 has the table open and moves at once, so it needs no mail
    let_time_pass(table, minutes=2)
    jobs.run_all()

    assert [letter.to for letter in mail.outbox[1:]] == [[table.seating[2].user.email]]


def test_an_abandoned_table_is_closed_without_any_scheduler(edition, members):
    table = let_time_pass(move(let_time_pass(started_table(edition, members[:3]), days=6), 0), days=6)
    assert table.status is Status.PLAYING
    assert let_time_pass(table, days=2).status is Status.CLOSED
    assert queries.own_tables(members[0]) == []
    with pytest.raises(Refused, match="closed"):
        move(table, 1)


def test_chat_is_for_players_and_is_said_once(edition, members):
    table = started_table(edition, members[:3])
    for _ in range(2):
        act(table, chat_and_lines.say, members[1], " two\nlines\0\ud800 ", "key")
    assert list(table.remarks.values_list("name", "text")) == [("Bo", "two lines")]
    for user, text in [(members[5], "hello"), (members[1], " "), (members[1], "x" * 301)]:
        with pytest.raises(Refused):
            act(table, chat_and_lines.say, user, text, "another")


def test_a_flood_of_chat_is_stopped(edition, members, monkeypatch):
    monkeypatch.setattr(chat_and_lines, "REMARKS_A_MINUTE", 1)
    table = act(started_table(edition, members[:3]), chat_and_lines.say, members[0], "one", "1")
    with pytest.raises(Refused, match="a lot of talk"):
        act(table, chat_and_lines.say, members[0], "two", "2")


def test_only_a_winning_cards_owner_gives_it_a_line(edition, members):
    table = play_until(started_table(edition, members[:3]), lambda state: state.rounds)
    [round] = state_of(table).rounds
    loser = 3 - round.owner
    for card in [round.winner, round.played[loser]]:
        with pytest.raises(Refused, match="Only the owner"):
            act(table, chat_and_lines.write_line, table.seating[loser].user, card, "Mine", "key")
    for text, lines in [("First", {round.winner: "First"}), ("Second", {round.winner: "Second"}), ("", {})]:
        table = act(table, chat_and_lines.write_line, table.seating[round.owner].user, round.winner, text, "k")
        assert queries.story_words(table).lines == lines
