"""The simulation deals as the site does, and what curators are told holds in it."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from runtime import jobs
from tests.voting.club import make_club, send_votes, words
from voting import actions
from voting.tally import policy
from voting.tally.needs import places_in_doubt, votes_needed
from voting.tally.scores import YES_NO, Totals
from voting.tally.simulation import Club, Queue, hold_round, share_found


@pytest.mark.parametrize("turn", [5, 30], ids=["turns", "sittings"])
def test_it_deals_in_the_order_of_the_sites_queue(db, client_of, monkeypatch, turn):
    monkeypatch.setattr(policy, "VOTES_BETWEEN_AIMS", 16)
    club, rng, cuts = make_club(pictures=45, voters=5), Random(0), set()
    round = club.open(seats=8, minimum_votes=2, votes_each=30)
    pictures, turns = zip(*round.entries.order_by("pk").values_list("picture", "dealt_at"), strict=True)
    queue = Queue(Club(45, 5, 30, seats=8, minimum=2), np.array(turns))
    clients, hands = [client_of(voter) for voter in club.voters], [[] for _ in club.voters]

    def send(voter, **body):
        reply = send_votes(clients[voter], club, round, holding=hands[voter], **body).json()
        hands[voter] += [picture["id"] for picture in reply["next"]]
        jobs.run_all()

    for voter in [voter for _ in range(30 // turn) for voter in range(5) for _ in range(turn)]:
        if not hands[voter]:
            send(voter)
        queue.next_picture(voter)
        assert hands[voter] == [str(pictures[number]) for number in queue.hands[voter]]
        queue.vote(voter, verdict := int(rng.random() < 0.4))
        send(voter, votes={hands[voter].pop(0): verdict})
        cuts.add(queue.cut)

    assert len(cuts) > 1


def with_every_vote(round):
    return replace(round, totals=[Totals(len(round.yeses), int(yeses)) for yeses in round.yeses.sum(axis=0)])


def rounds(club, runs):
    return [hold_round(club, rng) for rng in np.random.default_rng(7).spawn(runs)]


@pytest.mark.parametrize(("pictures", "voters", "seats"), [(250, 25, 50), (600, 12, 40), (1000, 50, 100)])
def test_the_votes_needed_find_nine_tenths_of_what_all_would_and_half_of_them_do_not(pictures, voters, seats):
    needed = Club(pictures, voters, votes_needed(pictures, voters, seats) // voters, seats, 3, sittings=True)
    enough, half = rounds(needed, 4), rounds(replace(needed, votes_each=needed.votes_each // 2), 4)
    at_best = sum(share_found(with_every_vote(round), seats) for round in enough)
    assert sum(share_found(round, seats) for round in enough) >= 0.9 * at_best
    assert sum(share_found(round, seats) for round in half) < 0.9 * at_best


@pytest.mark.parametrize("votes_each", [60, 150, 300, 600])
def test_about_as_many_places_change_hands_as_were_in_doubt(votes_each):
    foretold, changed = [], []
    for round in rounds(Club(600, 20, votes_each, 100, 3, sittings=True), 3):
        foretold.append(places_in_doubt(Counter(round.totals), YES_NO, 20, 100, 0))
        lots = np.random.default_rng(0).random(600)
        now, then = (
            set(np.lexsort((lots, [-float(YES_NO.score(totals)) for totals in each.totals]))[:100])
            for each in (round, with_every_vote(round))
        )
        changed.append(len(then - now))
    assert np.mean(foretold) == pytest.approx(np.mean(changed), rel=0.25, abs=3)


def test_a_curator_is_told_how_many_votes_are_needed_and_what_more_would_change(db, client_of, monkeypatch):
    monkeypatch.setattr(policy, "VOTES_BETWEEN_AIMS", 20)
    club = make_club(pictures=20, voters=12)
    curator = client_of(club.curator)

    def told():
        jobs.run_all()
        return words(curator.get(club.url("rounds")))

    def vote(voters):
        for voter in voters:
            actions.cast_votes(round, voter, {picture.pk: int(n < 4) for n, picture in enumerate(club.pictures)})

    assert "The call needs about 230 votes in all." in told()
    round = club.open(seats=4)
    vote(club.voters[:1])
    assert "20, of about 140 needed" in (early := told())
    assert "More votes would still change the deck. About" in early
    assert "needed" not in words(client_of(club.voters[0]).get(club.url("rounds")))
    vote(club.voters[1:])
    assert "More votes are unlikely to change the deck." in told()
    vote([club.curator])
    assert "Everybody has voted on everything." in told()
