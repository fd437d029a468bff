import json

import pytest
from django.core.management import CommandError, call_command

from games.engines import wind_the_film as engine
from games.engines.contract import BadRecord
from games.engines.records import replay
from tests.games.wind_the_film.positions import random_game
from tests.shared_data import shared

TAKE = {"row": 0, "side": "left", "count": 1}


@pytest.fixture
def record():
    return json.loads(json.dumps(engine.write_record(random_game()[-1], ["North", "South"])))


@pytest.mark.parametrize("name", ["2-players", "4-players", "unfinished"])
def test_the_examples_replay_to_their_expected_output(name):
    saved = shared(f"rules/examples/wind-the-film-{name}.json").read_bytes()
    assert replay(saved) == json.loads(shared(f"rules/examples/wind-the-film-{name}.expected.json").read_text())


def test_a_written_record_replays_to_the_same_end():
    state = random_game(3, must_wind=True)[-1]
    record = engine.write_record(state, ["A", "B", "C"])
    result = replay(json.dumps(record).encode())
    assert record["options"] == {"backs_show_half": False, "must_wind": True}
    assert result["winners"] == list(engine.outcome(state).winners)
    assert result["scores"] == [player.score for player in engine.review(state)[-1].players]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda record: record.update(players=["Solo"]), "for 2 to 4"),
        (lambda record: record["cards"].append("F1"), "'F1', which is no card"),
        (lambda record: record["cards"].append("A1"), "'A1' more than once"),
        (lambda record: record["cards"].remove("sunset"), "lacks sunset"),
        (lambda record: record["cards"].reverse(), r"between cards\[47\] and cards\[53\]"),
        (lambda record: record["moves"][0].update(take=None), "Move 1, seat 0: A turn begins by taking"),
        (lambda record: record["moves"][1].update(take=TAKE | {"side": []}), "Move 2, seat 1: take.side"),
        (lambda record: record["moves"][1].update(take=TAKE | {"row": "0"}), "take.row must be a whole number"),
        (lambda record: record["moves"][0].update(wind=[1]), "wind must be two places"),
        (lambda record: record["moves"][-1].update(take=TAKE), "Nobody takes cards"),
        (lambda record: record["moves"].append({"take": TAKE, "wind": None}), "The game is over"),
    ],
)
def test_a_bad_record_is_refused_with_the_place_and_the_rule(record, spoil, message):
    spoil(record)
    with pytest.raises(BadRecord, match=message):
        replay(json.dumps(record).encode())


def test_the_command_fails_on_an_illegal_move(record, tmp_path):
    record["moves"][2]["wind"] = [0, 1]
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    with pytest.raises(CommandError, match="Move 3, seat 0: Winding moves a card forward"):
        call_command("replay_game", path)
