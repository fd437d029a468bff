from decimal import Decimal

import pytest
from django.urls import reverse

from curation.models import Call, Phase, Picture
from runtime.refusals import Refused
from tests.factories import make_alike, make_picture
from tests.voting.club import ask, make_club, set_status, words
from voting import actions, queries
from voting.queries import advice
from voting.queries.board import last_move, meeting, next_proposed, on_board
from voting.tally.scores import top


@pytest.fixture
def club(db):
    return make_club(pictures=6, phase=Phase.DISCUSSION)


def counts(club, picture):
    return on_board(club.curator).values_list("supporters", "objectors").get(pk=picture.pk)


def test_a_nomination_proposes_and_supports_once(club):
    for _ in range(2):
        actions.nominate(club.voters[0], club.pictures[0])
    actions.nominate(club.photographers[0], club.pictures[1])
    assert club.places()[:3] == ["proposed", "proposed", "out"]
    assert [counts(club, picture) for picture in club.pictures[:2]] == [(1, 0), (0, 0)]


def test_a_late_nomination_takes_nothing_out_of_the_deck(club):
    actions.put_in_deck(club.curator, club.pictures[:1])
    actions.nominate(club.voters[0], club.pictures[0])
    assert club.places()[0] == "in"


def test_a_nomination_outlasts_a_further_round(club):
    actions.nominate(club.voters[0], club.pictures[0])
    club.decide([0] * 6)
    assert club.places()[:2] == ["proposed", "out"]


def test_a_member_has_one_stance_and_none_on_their_own(club, client_of):
    picture, url, voter = club.pictures[0], club.url("stance", club.pictures[0]), client_of(club.voters[0])
    for stance, expected in [("for", (1, 0)), ("against", (0, 1)), ("perhaps", (0, 1)), ("neither", (0, 0))]:
        ask(voter, url, stance=stance)
        assert counts(club, picture) == expected
    assert "their own" in ask(client_of(club.photographers[0]), url, stance="for").json()["error"]


def test_a_banned_members_support_no_longer_counts(club):
    actions.nominate(club.voters[0], club.pictures[0])
    club.call.memberships.filter(pk=club.voters[0].pk).update(standing="banned")
    assert counts(club, club.pictures[0]) == (0, 0)


def test_moves_are_logged_and_undone_in_turn(club):
    actions.nominate(club.voters[0], club.pictures[0])
    assert actions.put_in_deck(club.curator, club.pictures[:3]) == 3
    first = last_move(club.call)
    assert actions.put_in_deck(club.curator, club.pictures[:3]) == 0
    actions.take_out_of_deck(club.curator, club.pictures[2:4])
    assert club.places()[:4] == ["in", "in", "out", "out"]
    assert club.log()[-1] == f"took out {club.pictures[2].code}."

    with pytest.raises(Refused, match="has changed since"):
        actions.undo_move(club.curator, first.pk)
    actions.undo_move(club.curator, last_move(club.call).pk)
    assert club.places()[:4] == ["in", "in", "in", "out"]
    actions.undo_move(club.curator, first.pk)
    assert club.places()[:4] == ["proposed", "out", "out", "out"]


def test_a_bad_move_moves_nothing(club, client_of):
    curator, url, good = client_of(club.curator), club.url("move"), club.pictures[0].pk
    assert "Tick some" in ask(curator, url, place="in").json()["error"]
    assert "not a list" in ask(curator, url, place="in", pictures=[good, "x"]).json()["error"]
    assert "valid choice" in ask(curator, url, place="up", pictures=[good]).json()["error"]
    assert "no longer" in ask(curator, url, place="in", pictures=[good, make_club().pictures[0].pk]).json()["error"]
    assert set(club.places()) == {"out"}


def test_a_withdrawn_picture_leaves_the_deck_until_it_is_restored(club, client_of):
    picture = club.pictures[0]
    actions.put_in_deck(club.curator, [picture])
    set_status(picture, Picture.Status.WITHDRAWN)
    assert queries.standings(club.call).taken == 0
    assert "no longer in the call" in client_of(club.voters[0]).get(club.url("picture", picture)).text
    set_status(picture, Picture.Status.SUBMITTED)
    assert list(queries.pictures_in(club.call)) == [picture]


def test_filling_goes_by_support(db):
    club = make_club(pictures=104, phase=Phase.DISCUSSION, deck_size=101)
    best, third, second, opposed = club.pictures[99:103]
    actions.put_in_deck(club.curator, club.pictures[:99])
    for picture in (best, third, second, opposed):
        actions.nominate(club.voters[0], picture)
    for voter, picture in [(1, best), (2, best), (1, second)]:
        actions.take_stance(club.voters[voter], picture, True)
    actions.take_stance(club.voters[1], opposed, False)

    assert actions.fill(club.curator) == (2, 0, 0)

    assert club.places()[99:] == ["in", "proposed", "in", "proposed", "out"]
    with pytest.raises(Refused, match="full already"):
        actions.fill(club.curator)


def test_filling_stops_short_of_pictures_that_found_no_friend(db, client_of):
    club = make_club(pictures=110, voters=4)
    club.decide([4] * 90 + [2] * 3 + [1] * 2 + [0] * 13, threshold=Decimal(70))  # nobody reached the last two
    objected, taken_out, befriended, own_choice = (club.pictures[number] for number in (90, 91, 95, 96))
    actions.take_stance(club.voters[0], objected, False)
    actions.take_out_of_deck(club.curator, [taken_out])
    actions.nominate(club.voters[0], befriended)
    actions.nominate(club.photographers[0], own_choice)
    before, curator = club.places(), client_of(club.curator)
    assert words(curator.get(club.url("board"))).count("Fill ") == 1

    assert ask(curator, club.url("fill")).json()["message"].startswith("6 pictures are taken in. 4 are still missing")

    assert club.places()[90:] == ["proposed", "out", *["in"] * 4, "proposed", *["out"] * 11, "in", "in"]
    actions.undo_move(club.curator, last_move(club.call).pk)
    assert club.places() == before


def test_filling_takes_pictures_without_votes_by_lot(db, client_of):
    club = make_club(pictures=110, phase=Phase.DISCUSSION)
    actions.put_in_deck(club.curator, club.pictures[:94])
    reply = ask(client_of(club.curator), club.url("fill"))
    assert reply.json()["message"] == "6 pictures are taken in. 6 of them were drawn by lot."
    assert club.log()[-1].endswith("drawing 6 of them by lot.")


def test_filling_gives_way_to_a_move_made_while_it_ranked(club, monkeypatch):
    def rank_slowly(*arguments):
        actions.put_in_deck(club.curator, club.pictures[:1])
        return top(*arguments)

    monkeypatch.setattr("voting.actions.filling.top", rank_slowly)
    with pytest.raises(Refused, match="has just changed"):
        actions.fill(club.curator)
    assert club.places() == ["in"] + ["out"] * 5


def test_filling_knows_no_cap_and_says_when_nothing_is_left(db):
    club = make_club(pictures=3)
    club.decide([3, 2, 0], cap=1)
    assert actions.fill(club.curator) == (1, 0, 98)
    assert club.places() == ["in", "in", "out"]
    assert actions.fill(club.curator) == (0, 0, 98)


def test_an_organiser_who_is_short_of_pictures_is_led_to_the_deadline(club, client_of):
    settings = reverse("call-settings", args=[club.call.slug])
    assert f'{settings}">Reopen' in client_of(club.curator).get(club.url("board")).text


def test_a_second_round_that_nobody_came_to_is_warned_of_and_filling_goes_by_the_first(db, client_of):
    club = make_club(pictures=110)
    club.decide([3] * 100 + [2] * 10)
    second = club.open()
    actions.close_round(club.curator, second)
    preview = words(client_of(club.curator).get(club.url("preview", second)))
    assert "100 pictures that are in the deck now would lose their places" in preview
    actions.publish(club.curator, second)
    assert actions.fill(club.curator) == (100, 0, 0)
    assert club.places() == ["in"] * 100 + ["proposed"] * 10


def test_a_move_that_was_undone_is_not_given_as_a_reason(db, client_of):
    club = make_club(phase=Phase.DISCUSSION)
    actions.put_in_deck(club.curator, club.pictures)
    actions.undo_move(club.curator, last_move(club.call).pk)
    assert "Moved by a curator" not in client_of(club.curator).get(club.url("board")).text


def test_the_board_rests_during_a_round(club, client_of):
    club.open()
    assert club.pictures[0].code not in client_of(club.curator).get(club.url("board")).text
    with pytest.raises(Refused, match="board is closed"):
        actions.nominate(club.voters[0], club.pictures[0])
    with pytest.raises(Refused, match="under way"):
        actions.open_board(club.curator)


@pytest.mark.parametrize("change", [{"shows_authors": True}, {"stage": Phase.FINAL}])
def test_authors_show_when_the_organiser_says_so_or_the_deck_is_final(club, client_of, change):
    urls, name = [club.url("board") + "?show=out", club.url("picture", club.pictures[0])], str(club.photographers[0])
    voter = client_of(club.voters[0])
    assert not any(f"{name} " in words(voter.get(url)) for url in urls)
    Call.objects.update(**change)
    assert all(f"{name} " in words(voter.get(url)) for url in urls)


def test_next_proposed_visits_each_once(club):
    actions.move(club.curator, [picture.pk for picture in club.pictures[:4]], "proposed")
    tour = [next_proposed(club.curator, None)]
    while len(tour) < 5:
        tour.append(next_proposed(club.curator, tour[-1]))
    assert set(tour[:4]) == set(club.pictures[:4])
    assert tour[4] == tour[0]


def test_near_duplicates_are_pointed_out(club, client_of):
    one, other = sorted(club.pictures[:2], key=lambda picture: picture.pk)
    make_alike(one, other)
    actions.put_in_deck(club.curator, [one])
    voter = client_of(club.voters[0])
    assert words(voter.get(club.url("board"), {"show": "out"})).count("Near-duplicate") == 1
    assert list(advice.lookalikes(one)) == [other]
    assert "Near-duplicates in the deck" not in words(voter.get(club.url("deck")))
    actions.put_in_deck(club.curator, [other])
    assert "Near-duplicates in the deck" in words(voter.get(club.url("deck")))


def test_curators_see_the_spread_as_counts_that_no_move_changes_while_authors_are_secret(db, client_of):
    club = make_club(pictures=6, photographers=3)
    gold = make_picture(club.photographers[0], "Kodak Gold 200")
    club.decide([3, 3])
    actions.put_in_deck(club.curator, [gold])
    assert advice.film_spread(club.call) == [("Ilford HP5 Plus", 2)]
    assert advice.photographer_spread(club.call) == [(1, 2), (0, 1)]
    club.call.shows_authors = True
    assert advice.film_spread(club.call) == [("Ilford HP5 Plus", 2), ("Kodak Gold 200", 1)]
    assert advice.photographer_spread(club.call) == [(2, 1), (1, 1), (0, 1)]
    assert "Spread of films" in client_of(club.curator).get(club.url("deck")).text
    assert "Spread of films" not in client_of(club.voters[0]).get(club.url("deck")).text


@pytest.mark.parametrize(
    ("hands", "place"), [([True, True, False], "in"), ([True, False, False], "out"), ([True, False], "proposed")]
)
def test_a_show_of_hands_settles_the_picture_and_singles_nobody_out(club, hands, place):
    picture = club.pictures[0]
    actions.nominate(club.voters[0], picture)
    actions.show(club.curator, picture)
    actions.raise_hand(club.voters[0], picture, False)  # and thinks again
    for member, is_for in zip([club.voters[0], club.photographers[0], club.voters[1]], hands, strict=False):
        actions.raise_hand(member, picture, is_for)

    actions.settle(club.curator, picture)

    assert club.places()[0] == place
    assert f"{sum(hands)} for and {hands.count(False)} against" in club.log()[-1]


def test_a_late_hand_is_refused(club):
    first, second = club.pictures[:2]
    actions.show(club.curator, first)
    actions.raise_hand(club.voters[1], first, True)
    actions.show(club.curator, second)
    assert not meeting(club.call).hands.exists()
    with pytest.raises(Refused, match="moved on"):
        actions.raise_hand(club.voters[0], first, True)
    with pytest.raises(Refused, match="No hand is up"):
        actions.settle(club.curator, second)
    actions.raise_hand(club.voters[1], second, True)
    actions.settle(club.curator, second)
    with pytest.raises(Refused, match="counted already"):
        actions.raise_hand(club.voters[0], second, True)
    actions.end_meeting(club.curator)
    with pytest.raises(Refused, match="has ended"):
        actions.raise_hand(club.voters[0], second, True)


def test_the_meetings_page_looks_the_same_to_the_photographer(club, client_of):
    actions.show(club.curator, club.pictures[0])
    author, other = (words(client_of(m).get(club.url("meeting"))) for m in (club.photographers[0], club.voters[0]))
    assert author == other


def settle(club, picture, is_for):
    actions.show(club.curator, picture)
    actions.raise_hand(club.voters[0], picture, is_for)
    actions.settle(club.curator, picture)


def test_the_projector_looks_the_same_whichever_hand_its_curator_raises(club, client_of):
    picture, curator = club.pictures[0], client_of(club.curator)
    actions.show(club.curator, picture)

    def footers(is_for):
        actions.raise_hand(club.curator, picture, is_for)
        return [curator.get(club.url("meeting") + query).text.partition("<footer>")[2] for query in ("", "?hand")]

    (projector, phone), (same_projector, other_phone) = footers(True), footers(False)
    assert projector == same_projector
    assert phone != other_phone


def test_a_show_of_hands_is_named_as_the_reason_for_as_long_as_it_is(club, client_of):
    first, second, third = club.pictures[:3]
    curator = client_of(club.curator)

    def page(picture):
        return words(curator.get(club.url("picture", picture)))

    settle(club, first, True)
    assert "By a show of hands" in page(first)
    actions.take_out_of_deck(club.curator, [first])
    assert "show of hands" not in page(first)
    actions.undo_move(club.curator, last_move(club.call).pk)
    assert "By a show of hands" in page(first)

    settle(club, second, True)
    assert f"Undo taking in {second.code}" in words(curator.get(club.url("board")))
    assert 'id="verdict"' in curator.get(club.url("meeting")).text
    actions.undo_move(club.curator, last_move(club.call).pk)
    assert f"Undo taking in {first.code}" in words(curator.get(club.url("board")))
    assert 'id="verdict"' not in curator.get(club.url("meeting")).text
    assert "show of hands" not in page(second)

    settle(club, third, False)  # it was out already
    actions.fill(club.curator)
    assert club.places() == ["in", "in", "out", "in", "in", "in"]


def test_a_stale_page_moves_neither_a_picture_nor_the_meeting(club, client_of):
    (first, second, third), curator = club.pictures[:3], client_of(club.curator)
    actions.move(club.curator, [first.pk, second.pk], "proposed")
    assert 'name="seen_at" value="proposed"' in curator.get(club.url("board")).text
    actions.put_in_deck(club.curator, [first])
    reply = ask(curator, club.url("move"), place="out", seen_at="proposed", pictures=[first.pk, second.pk])
    assert f"Somebody has moved {first.code} since" in reply.json()["error"]
    assert club.places()[:2] == ["in", "proposed"]

    actions.show(club.curator, second)
    actions.raise_hand(club.voters[0], second, True)
    assert ask(curator, club.url("show", second), instead_of=first.pk).status_code == 200
    assert "moved on" in ask(curator, club.url("show", third), instead_of=first.pk).json()["error"]
    assert meeting(club.call).hands.count() == 1


def test_a_nomination_is_taken_back_by_its_maker_until_somebody_else_has_a_say(club, client_of):
    alone, seconded, decided = club.pictures[:3]
    nominator = client_of(club.voters[0])
    for picture in (alone, seconded, decided):
        actions.nominate(club.voters[0], picture)
    actions.take_stance(club.voters[1], seconded, True)
    actions.put_in_deck(club.curator, [decided])
    assert "Undo your nomination" not in client_of(club.curator).get(club.url("board")).text
    assert ask(client_of(club.curator), club.url("withdraw-nomination", alone)).status_code == 409

    answers = [ask(nominator, club.url("withdraw-nomination", picture)).status_code for picture in club.pictures[:3]]

    assert (answers, club.places()[:3]) == ([200, 200, 409], ["out", "proposed", "in"])
    assert [counts(club, picture) for picture in (alone, seconded)] == [(0, 0), (1, 0)]
