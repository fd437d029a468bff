import copy
import json
import os
import subprocess
import sys
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engines import photocracy
from games.engines.contract import BadRecord
from games.engines.records import replay
from games.engines.simulation import made_up_deck, play
from tests.servers import ROOT
from tests.shared_data import shared

STATE = play(photocracy, made_up_deck([b""] * 64), ["random"] * 4, {}, Random(1))
RECORD = photocracy.write_record(STATE, ["Zoë", "East", "South", "West"])
SAVED = json.dumps(RECORD, ensure_ascii=False, indent=1)


def changed(path, value):
    record = place = copy.deepcopy(RECORD)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return json.dumps(record).encode()


def test_the_shared_records_replay_to_their_expected_output():
    expected = list(shared("rules/examples").glob("photocracy-*.expected.json"))
    assert expected
    for path in expected:
        record = path.with_name(path.name.replace(".expected", ""))
        assert replay(record.read_bytes()) == json.loads(path.read_text()), record.name


def test_a_written_record_replays_to_the_same_end():
    result = replay(SAVED.encode())
    assert (result["finished"], result["ranking"], result["pile"]) == (True, list(STATE.ranking), list(STATE.pile))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_record_reads_the_same_however_it_was_saved(encoding):
    assert replay(SAVED.replace("\n", "\r\n").encode(encoding)) == replay(SAVED.encode())


@pytest.mark.parametrize("path", [["later"], ["options", "later"], ["cards", 0, "later"], ["rounds", 0, "later"]])
def test_unknown_keys_are_ignored(path):
    assert replay(changed(path, {"any": "thing"})) == replay(SAVED.encode())


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["rounds", 1, "played", 2], RECORD["cards"][-1]["id"], "Round 2, seat 2, .*from their own hand"),
        (["rounds", 0, "played", 0], RECORD["cards"][0]["id"], "Round 1, seat 0, .*storyteller hands in no card"),
        (["rounds", 0, "played", 3], None, "Round 1, seat 3: Everybody but the storyteller hands in"),
        (["rounds", 2, "votes", 1], "c99", "Round 3, seat 1, .*laid out"),
        (["rounds", 2, "votes", 2], None, "Round 3, seat 2: Everybody votes"),
        (["rounds", 0, "shown", 0], "c99", r"Round 1, seat \d, .*those handed in"),
        (["rounds", 0, "votes"], [], "Round 1: votes has 0 entries"),
        (["rounds"], RECORD["rounds"] + RECORD["rounds"][:1], f"Round {len(STATE.rounds) + 1}, seat .*game ends"),
        (["players"], ["One", "Two"], "for 3 to 7"),
        (["cards"], RECORD["cards"][:60], "a game has 64"),
        (["cards", 1], RECORD["cards"][0], "more than once"),
        (["prices", "A"], 9.5, "price of 'A' must be a whole number"),
        (["prices"], {}, "price of '.' is missing"),
        (["options", "storyteller_votes"], "false", "true or false"),
        (["game"], "chess", "this version plays photocracy"),
    ],
)
def test_a_fault_is_named(path, value, message):
    with pytest.raises(BadRecord, match=message):
        replay(changed(path, value))


@settings(max_examples=150)
@given(st.data(), st.sampled_from([None, True, -1, 1.5, "", "\ud800", [], [[]], {}, {"id": []}]))
def test_any_damage_is_refused_or_harmless(data, value):
    path, place = [], RECORD
    while isinstance(place, dict | list) and place and (not path or data.draw(st.booleans())):
        path.append(data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place)))))
        place = place[path[-1]]
    try:
        result = replay(changed(path, value))
    except BadRecord:
        return
    assert len(result["pile"]) + len(result["storyline"]) + sum(map(len, result["hands"])) == 64


@pytest.mark.parametrize("content", [b"", b"[1]", b"{", b"\xff\xd8\xff\xe0", b"[" * 100_000])
def test_a_file_that_is_no_record_is_refused_by_name(tmp_path, content):
    (path := tmp_path / "game.json").write_bytes(content)
    with pytest.raises(CommandError, match=r"game\.json: "):
        call_command("replay_game", str(path))


def test_the_commands_leave_the_data_folder_alone_and_keep_results_and_errors_apart(tmp_path):
    def run(*arguments):
        environment = os.environ | {"PHOTOCRACY_DATA": str(tmp_path / "data")}
        command = [sys.executable, "-m", "photocracy", *arguments]
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)

    (tmp_path / "game.json").write_text(SAVED, encoding="utf-16")
    replayed, missing = run("replay_game", tmp_path / "game.json"), run("replay_game", tmp_path / "none.json")
    simulated = run("simulate_games", "photocracy", "--players", "3", "--games", "5", "--bot", "random", "--seed", "1")

    assert (json.loads(replayed.stdout), replayed.stderr) == (replay(SAVED.encode()), "")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert "Cannot read" in missing.stderr
    assert json.loads(simulated.stdout)["void_share"] == 0
    assert not (tmp_path / "data").exists()
