import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.shared_data import shared
from tests.voting.club import recount
from voting.tally import policy

BALLOTS = """META
key;value
num_projects;3
num_votes;3
vote_type;approval
PROJECTS
project_id;cost;name
1;900;"Fog; rising"
2;5;Pier
10;1;Łódź
VOTES
voter_id;vote
a;1,2
b;1,10
c;
"""
TOTALS = "picture,votes,points,marks,threshold\na,4,4,yes-no,50\nb,4,2,yes-no,50\nc,2,1,yes-no,50\nd,9,1,yes-no,50\n"


def test_recount_gives_the_published_winners_of_real_elections():
    cases = [json.loads(line) for line in shared("data/ballots/expected.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        found = recount(shared("data/ballots") / case["file"], case["rule"], case["seats"])
        assert found == {"winners": case["winners"], "tied": []}, case


@pytest.mark.parametrize("rule", ["score", "approval", "phragmen"])
@pytest.mark.parametrize(
    "data",
    [
        BALLOTS.encode(),
        BALLOTS.replace("\n", "\r\n").encode("utf-8-sig"),
        BALLOTS.replace("\n", ";\n\n").encode("utf-16"),
        BALLOTS.replace(";", "\t").replace(",", ", ").encode("cp1250"),
    ],
)
def test_ballots_are_read_however_they_were_saved_and_costs_are_ignored(tmp_path, data, rule):
    (path := tmp_path / "ballots").write_bytes(data)
    assert recount(path, rule, 2) == {"winners": ["1"], "tied": ["2", "10"]}


def test_totals_are_counted_with_their_threshold(tmp_path):
    (path := tmp_path / "totals.csv").write_text(TOTALS)
    assert recount(path, "score", 2) == {"winners": ["a"], "tied": ["b", "c"]}
    assert recount(path, "score", 4) == {"winners": ["a", "b", "c"], "tied": []}
    assert recount(path, "approval", 3) == {"winners": ["a", "b"], "tied": ["c", "d"]}


@pytest.mark.parametrize(
    ("text", "rule", "cause"),
    [
        ("", "score", "empty"),
        (BALLOTS.removesuffix("c;\n"), "approval", "num_votes is 3, but the file lists 2"),
        (BALLOTS.partition("VOTES")[0], "approval", "one VOTES section"),
        (BALLOTS.replace("1,10", "1,11"), "approval", "Line 14 votes for “11”"),
        (BALLOTS.replace("b;", "a;"), "approval", "Line 14 needs a voter_id of its own"),
        (BALLOTS.replace("1,10", "1;10"), "approval", "Line 14 has more cells"),
        (BALLOTS.replace("approval", "ordinal"), "approval", "vote_type is “ordinal”"),
        (TOTALS, "phragmen", "needs single ballots"),
        (TOTALS.replace("a,4,4", "a,4,5"), "score", "cannot have 5 points from 4"),
        (TOTALS.replace("a,4,4", "a,four,4"), "score", "Row 2: votes should be a whole number"),
        (TOTALS.replace("b,", "a,"), "score", "Row 3 needs a picture's id of its own"),
        (TOTALS.replace("50", "60", 1), "score", "Row 2 has threshold “60”"),
        (TOTALS.replace("50", "150"), "score", "from 0 to 100"),
        ("picture,votes,points,marks,threshold\na,2,9,stars,3", "approval", "stars"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, rule, cause):
    (path := tmp_path / "file").write_text(text, encoding="utf-8")
    with pytest.raises(CommandError, match=cause):
        recount(path, rule, 2)


def test_a_missing_file_and_impossible_seats_are_refused(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        recount(tmp_path / "nothing.pb", "score", 2)
    with pytest.raises(CommandError, match="1 or more"):
        recount(tmp_path, "score", 0)


def simulate(*arguments):
    output = io.StringIO()
    call_command("simulate_round", *arguments, stdout=output)
    return json.loads(output.getvalue())


def test_the_queue_finds_three_quarters_of_the_best_hundred():
    figures = simulate("--pictures=2000", "--voters=40", "--votes-each=300", "--runs=4", "--seed=1")
    assert 0.75 <= figures["overlap"] <= 0.84


def test_sittings_find_less_than_turns_and_uneven_voters_less_again():
    small = ["--pictures=500", "--voters=10", "--votes-each=250", "--seats=25", "--runs=12"]
    turns, sittings, uneven = (simulate(*small, *habits) for habits in ([], ["--sittings"], ["--sittings", "--uneven"]))
    assert (turns["sittings"], sittings["sittings"]) == (False, True)
    assert turns["overlap"] > sittings["overlap"] > uneven["overlap"]


def test_the_simulation_follows_its_seed_and_the_sites_own_policy(monkeypatch):
    small = ["--pictures=400", "--voters=20", "--votes-each=100", "--seats=20", "--runs=3"]
    figures = simulate(*small)
    assert figures == simulate(*small) != simulate(*small, "--seed=1")
    monkeypatch.setattr(policy, "rank", lambda totals, *_rest: totals.votes)
    assert simulate(*small)["overlap"] < figures["overlap"] - 0.05
