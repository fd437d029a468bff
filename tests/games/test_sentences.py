"""Sentences that are handed in with cards, the opening line and the title."""

import pytest
from django.urls import reverse

from games import queries
from games.actions import playing
from games.catalogue import GAMES
from games.live.messages import action_for
from games.live.talk import Talk
from games.models import TITLE, Pace
from runtime.refusals import Refused
from tests.games.tables import act, finish, fresh, let_time_pass, play_again, play_to, started_table, state_of


def send(table, number, key="key", **message):
    return act(table, action_for(key, message), fresh(table).seating[number].holder)


def hand_in(table, number, sentence, card=None):
    move = {"kind": "hand_in", "card": card or state_of(table).hands[number][0]}
    return send(table, number, f"hand-in-{number}", type="move", turn=1, move=move, sentence=sentence)


def vote_for(table, card):
    for number in range(table.size):
        table = send(table, number, type="move", turn=2, move={"kind": "choose", "card": card})
    return table


def read_by(table, number):
    table = fresh(table)
    seat = None if number is None else table.seating[number]
    return set(Talk().caught_up(table).for_seat(table, seat)["lines"].values())


@pytest.mark.parametrize("is_shown", [False, True], ids=["secret", "shown"])
def test_a_sentence_is_secret_with_its_card_and_stays_only_if_that_wins(edition, members, is_shown):
    table = play_to(started_table(edition, members[:3], shows_sentences=is_shown), "hand_in")
    table = hand_in(table, 1, " Night\nfell ")
    assert [read_by(table, number) for number in [0, 1, 2, None]] == [set(), {"Night fell"}, set(), set()]

    table = hand_in(table, 2, "Day broke")
    assert read_by(table, None) == ({"Night fell", "Day broke"} if is_shown else set())
    assert queries.story_words(table).lines == {}

    winner = state_of(table).played[1]
    table = vote_for(table, winner)
    assert [read_by(table, number) for number in [0, 1, 2, None]] == [{"Night fell"}] * 4
    assert queries.story_words(table).lines == dict(table.remarks.values_list("card", "text")) == {winner: "Night fell"}

    send(table, 1, type="line", card=winner, text="Dusk fell")
    assert queries.story_words(hand_in(table, 1, "Night fell", winner)).lines == {winner: "Dusk fell"}  # a late repeat
    assert play_again(finish(table), members[0]).shows_sentences == is_shown


def test_no_sentence_is_shown_in_a_round_in_which_a_bot_stood_in(edition, members):
    table = play_to(started_table(edition, members[:3], shows_sentences=True, pace=Pace.DAILY), "hand_in")
    let_time_pass(hand_in(table, 1, "Night fell"), days=2)
    playing.move_bots.run(str(table.pk))
    assert state_of(table).shown
    assert read_by(table, 0) == set()


def test_a_sentence_that_cannot_be_kept_takes_its_move_back(edition, members):
    table = play_to(started_table(edition, members[:3]), "hand_in")
    with pytest.raises(Refused, match="140 characters at most"):
        hand_in(table, 1, "x" * 141)
    assert state_of(table).played[1] is None

    vote = {"kind": "choose", "card": state_of(play_to(table, "choose")).shown[0]}
    with pytest.raises(Refused, match="handed in with a card"):
        send(table, 1, type="move", turn=2, move=vote, sentence="An afterthought")


def test_nobody_else_gets_a_frame_for_a_secret_sentence(socket_of, edition, members):
    table = play_to(started_table(edition, members[:4]), "hand_in")
    writer, other = (socket_of(table, table.seating[number].user) for number in [1, 2])
    writer.until(bool)
    assert writer.move(sentence="Night fell")["type"] == "done"
    other.until(lambda snapshot: 1 not in snapshot["to_move"])
    other.ask("back")
    assert [frame["lines"] for frame in other.frames if frame["type"] == "talk"] == [{}]


def test_the_first_storyteller_opens_and_the_best_placed_person_gives_the_title(edition, members):
    table = play_to(started_table(edition, members[:3]), "hand_in")
    opening = state_of(table).storyline[0]
    send(table, 0, type="line", card=opening, text="Once")
    for number, card, reason in [(1, opening, "Only the owner"), (0, TITLE, "The winner gives")]:
        with pytest.raises(Refused, match=reason):
            send(table, number, type="line", card=card, text="Mine")

    first, second, _third = state_of(finish(table)).ranking
    with pytest.raises(Refused, match="The winner gives"):
        send(table, second, type="line", card=TITLE, text="Mine")
    assert queries.story_words(send(table, first, type="line", card=TITLE, text="Home")).title == "Home"

    table.seats.filter(number=first).update(is_bot=True, user=None)
    table = send(table, second, type="line", card=TITLE, text="Away")
    assert queries.story_words(table) == queries.StoryWords("Away", {opening: "Once"})


def test_the_host_chooses_to_show_sentences_when_opening_a_table(client_of, edition, members):
    client, url = client_of(members[0]), reverse("games:new-table", args=[edition.deck.slug])
    assert ["Show sentences" in client.get(url, {"game": game}).text for game in GAMES] == [True, False]
    page = client.post(url, {"size": 3, "pace": 0, "shows_sentences": "on"}, follow=True)
    assert "Sentences are shown with the cards" in page.text
