import re
from datetime import UTC, datetime
from decimal import Decimal
from random import Random

import pytest
from django.core.cache import cache

from curation.models import Call, Picture
from curation.slugs import free_slug
from runtime.refusals import Refused
from tests.voting.club import ask, make_club, recount, set_status, words
from voting import actions
from voting.models import Round
from voting.queries import results
from voting.queries.results import preview
from voting.tally.result import decide


def test_a_preview_changes_nothing_and_publishing_gives_what_it_showed(club, client_of):
    round, curator = club.open(), client_of(club.curator)
    club.vote(round, [3, 2, 1, 0, 0])
    actions.close_round(club.curator, round)
    terms = {"rule": "score", "threshold": "70", "seats": "", "cap": ""}

    assert "2 in 1 proposed 2 out" in words(curator.get(club.url("preview", round)))
    shown = curator.get(club.url("preview", round), terms)
    assert "1 in 2 proposed 2 out" in words(shown)
    assert club.reasons(round) == [""] * 5

    curator.post(club.url("publish", round), terms | {"previewed": shown.context["fingerprint"]})
    assert club.reasons(round) == ["earned", "near-miss", "near-miss", "unsupported", "unsupported"]
    assert club.log()[-1] == "published round 1 (threshold 70%): 1 in."
    assert "published already" in ask(curator, club.url("publish", round), **terms).json()["error"]


def test_an_outcome_that_has_changed_since_the_preview_is_not_published(club):
    round = club.open()
    club.vote(round, [3, 2, 1])
    actions.close_round(club.curator, round)
    previewed = preview(round).fingerprint
    set_status(club.pictures[0], Picture.Status.WITHDRAWN)
    with pytest.raises(Refused, match="Check the new outcome"):
        actions.publish(club.curator, round, previewed)
    assert Round.objects.get().published_at is None


def test_a_preview_is_counted_again_only_when_its_terms_or_pictures_change(club, client_of, monkeypatch):
    round, curator, counts = club.open(), client_of(club.curator), []
    club.vote(round, [3, 2, 1, 0, 0])
    actions.close_round(club.curator, round)
    monkeypatch.setattr(results, "decide", lambda poll: counts.append(poll) or decide(poll))

    def look(**query):
        shown = curator.get(club.url("preview", round), query).context["counts"]
        return shown["in"], shown["all"], len(counts)

    assert look() == look(show="in") == look(rule="score", threshold="50", seats=100) == (2, 5, 1)
    set_status(club.pictures[0], Picture.Status.WITHDRAWN)
    assert look() == (1, 4, 2)
    set_status(club.pictures[0], Picture.Status.SUBMITTED)
    set_status(club.pictures[4], Picture.Status.WITHDRAWN)
    assert look() == (2, 4, 3)
    club.pictures[1].delete()
    assert look() == (1, 3, 4)
    assert look(rule="score", threshold="10") == (2, 3, 5)


def test_an_open_round_is_not_counted(club):
    with pytest.raises(Refused, match="until the round has closed"):
        actions.publish(club.curator, club.open())


@pytest.mark.parametrize("terms", [{"threshold": "101"}, {"threshold": "NaN"}, {"seats": "0"}, {"cap": "9" * 20}])
def test_impossible_terms_are_refused_on_the_form(club, client_of, terms):
    round = club.open()
    actions.close_round(club.curator, round)
    response = client_of(club.curator).get(club.url("preview", round), {"rule": "score", "threshold": 50} | terms)
    assert list(response.context["form"].errors) == list(terms)
    assert "Publish the result" not in response.text


@pytest.mark.parametrize("setup", [{"marks": "stars"}, {"votes_each": 3}])
def test_a_proportional_count_needs_everybody_to_have_had_everything(club, client_of, setup):
    round = club.open(**setup)
    actions.close_round(club.curator, round)
    curator, terms = client_of(club.curator), {"rule": "phragmen", "threshold": 3}
    assert "Proportionally" not in curator.get(club.url("preview", round)).text
    assert "every voter was given every picture" in words(curator.get(club.url("preview", round), terms))
    assert "every voter was given every picture" in ask(curator, club.url("publish", round), **terms).json()["error"]


def test_a_proportional_count_seats_the_minority(club):
    round = club.open()
    for voter, liked in zip(club.voters, [club.pictures[:2], club.pictures[:3], club.pictures[3:4]], strict=True):
        actions.cast_votes(round, voter, {picture.pk: int(picture in liked) for picture in club.pictures})
    club.publish(round, rule="phragmen", seats=3)
    assert club.reasons(round) == ["earned", "earned", "near-miss", "earned", "unsupported"]


def test_only_its_photographer_is_told_that_the_cap_held_a_picture_back(db, client_of):
    club = make_club(pictures=4, voters=4, photographers=2)
    round = club.decide([4, 2, 3, 0], cap=1)
    assert club.places() == ["in", "in", "out", "out"]

    def told(member):
        urls = [club.url("result", round), club.url("totals", round), club.url("picture", club.pictures[2])]
        pages = " ".join(words(client_of(member).get(url)) for url in [*urls, club.url("board") + "?show=out"])
        return "Held back by the cap" in pages or "capped" in pages

    assert [told(member) for member in [*club.photographers, club.curator]] == [True, False, False]
    assert "1 of 2 in" in words(client_of(club.photographers[0]).get(club.url("result", round)))


def test_stars_on_which_voters_split_open_the_discussion(db):
    club = make_club(pictures=2, voters=4)
    round = club.open(marks="stars")
    for voter, stars in zip(club.voters, [1, 1, 5, 5], strict=True):
        actions.cast_votes(round, voter, {club.pictures[0].pk: stars, club.pictures[1].pk: 3})
    club.publish(round, threshold=Decimal(4))
    assert club.reasons(round) == ["disputed", "near-miss"]


@pytest.mark.parametrize(
    ("marks", "terms"),
    [
        ("yes-no", {"rule": "score", "threshold": Decimal("62.5"), "seats": None}),
        ("yes-no", {"rule": "score", "seats": 7}),
        ("stars", {"rule": "score", "threshold": Decimal("3.25"), "seats": 9}),
        ("yes-no", {"rule": "phragmen", "seats": 9}),
    ],
)
def test_a_recount_of_the_exports_gives_the_sites_result_before_caps(db, client_of, tmp_path, marks, terms):
    club, rng = make_club(pictures=24, voters=2, photographers=4), Random(3)
    round = club.open(marks=marks, is_open_to_audit=True)
    for voter in club.voters + club.photographers:
        seen = actions.deal(round, voter, how_many=16)[0]
        actions.cast_votes(round, voter, {pk: rng.randint(round.scale.lowest, round.scale.highest) for pk in seen})
    set_status(club.pictures[0], Picture.Status.WITHDRAWN)
    actions.close_round(club.curator, round)
    vars(round).update(terms)
    uncapped = preview(round).lines
    actions.publish(club.curator, round, cap=1)
    set_status(club.pictures[1], Picture.Status.WITHDRAWN)  # a published result stands
    expected = {
        name: sorted(
            str(round.entries.get(pk=line.entry).picture_id) for line, _score, why in uncapped if why == reason
        )
        for name, reason in [("winners", "earned"), ("tied", "tied")]
    }

    assert expected["winners"] or expected["tied"]
    for export in ["ballots", "totals"] if terms["rule"] == "score" else ["ballots"]:
        (path := tmp_path / export).write_bytes(client_of(club.voters[0]).get(club.url(export, round)).content)
        assert recount(path, terms["rule"]) == recount(path, terms["rule"], terms["seats"] or 24) == expected


def test_ballots_leave_only_a_round_that_said_so(club, client_of):
    voter = client_of(club.voters[0])
    secret = club.decide([3, 2])
    assert client_of(club.curator).get(club.url("ballots", secret)).status_code == 403

    audited = club.open(is_open_to_audit=True)

    for url in [club.url("rounds"), club.url("light-table", audited), "/notifications/"]:
        assert "open to audit" in words(voter.get(url))
    assert voter.get(club.url("ballots", audited)).status_code == 409


def test_nothing_that_people_wrote_reaches_an_export_or_its_name(db, client_of):
    title = '=cmd|"/c calc"; Ночь\r\n../x'
    club = make_club(title=title, slug=free_slug(Call, title, "call"))
    Picture.objects.update(title="=1+1", description="@SUM(A1)")
    round = club.open(is_open_to_audit=True)
    club.vote(round, [3, 2, 1])
    club.publish(round)

    for export, ending in [("totals", "csv"), ("ballots", "pb")]:
        response = client_of(club.voters[0]).get(club.url(export, round))
        assert response["Content-Disposition"] == f'attachment; filename="cmdc-calc-x-round-1.{ending}"'
        assert club.pictures[0].code in response.text
        assert not [cell for cell in re.split(r'[,;"\s]', response.text) if cell.startswith(tuple("=+-@"))]
    assert client_of(club.curator).get(club.url("calendar"))["Content-Disposition"].endswith('"cmdc-calc-x.ics"')


def test_ballots_are_shuffled(db, client_of):
    club = make_club(pictures=12, voters=12)
    round = club.open(is_open_to_audit=True)
    club.vote(round, range(12, 0, -1))
    club.publish(round)
    lines = client_of(club.curator).get(club.url("ballots", round)).text.partition("voter_id;vote\n")[2].splitlines()
    lengths = [line.count(",") + 1 for line in lines]
    assert sorted(lengths) == list(range(1, 13))
    assert lengths not in (sorted(lengths), sorted(lengths, reverse=True))


def test_no_preview_tells_which_pictures_share_a_photographer(db, client_of):
    club = make_club(pictures=4, voters=4, photographers=2)
    round, curator = club.open(), client_of(club.curator)
    club.vote(round, [4, 2, 3, 1])
    actions.close_round(club.curator, round)

    def previews():
        cache.clear()
        terms = [{"rule": rule, "threshold": 0, "cap": cap} for rule in ("score", "phragmen") for cap in (1, 2)]
        return [words(curator.get(club.url("preview", round), each)) for each in terms]

    by_two = previews()
    Picture.objects.update(photographer=club.photographers[0])
    assert previews() == by_two
    assert "before the cap" in by_two[0]
    curator.post(club.url("publish", round), {"rule": "score", "threshold": 0, "cap": 1})
    assert club.places().count("in") == 1


def test_ballots_have_what_pabulib_demands_and_nothing_that_it_forbids(db, client_of):
    club = make_club(pictures=2, time_zone="Asia/Tokyo")
    round = club.open(is_open_to_audit=True, opened_at=datetime(2030, 3, 1, 20, tzinfo=UTC))
    club.vote(round, [2, 1])
    club.publish(round)
    Round.objects.update(closes_at=datetime(2030, 3, 8, 9, tzinfo=UTC))
    lines = client_of(club.curator).get(club.url("ballots", round)).text.splitlines()
    meta = dict(line.split(";") for line in lines[2 : lines.index("PROJECTS")])

    assert "left out: 1." in meta.pop("comment")
    assert meta == {
        "description": f"Photocracy, {club.call.slug}-round-1",
        "country": "Worldwide",
        "unit": club.call.slug,
        "instance": "round-1",
        "num_projects": "2",
        "num_votes": "2",
        "budget": "100",
        "vote_type": "approval",
        "rule": "unknown",
        "date_begin": "02.03.2030",
        "date_end": "08.03.2030",
        "fully_funded": "1",
    }
    assert lines[lines.index("PROJECTS") + 1] == "project_id;cost;votes;name;description"


def test_ballots_that_release_0_1_exported_are_recounted_by_their_own_terms(tmp_path):
    (path := tmp_path / "ballots.pb").write_text(
        "META\nkey;value\ndescription;Photocracy, club-round-1\nnum_projects;3\nnum_votes;2\nbudget;2\n"
        "vote_type;scoring\nmarks;stars\nthreshold;3.60\nseats;2\n"
        "PROJECTS\nproject_id;cost;name;seen\na;1;A;2\nb;1;B;1\nc;1;C;2\n"
        "VOTES\nvoter_id;vote;points\n1;a,b,c;4,5,2\n2;a,c;4,1\n"
    )
    assert recount(path, "score") == {"winners": ["b"], "tied": []}
