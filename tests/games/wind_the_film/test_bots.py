import json
from random import Random

import pytest
from django.core.management import call_command

from games.engines import wind_the_film as engine
from games.engines.contract import BotContext
from games.engines.simulation import simulate
from games.engines.wind_the_film.moves import Side, Take
from tests.games.wind_the_film.positions import DECK, dealt, holding


@pytest.mark.parametrize(("players", "moves", "score"), [(2, 28.1, 5.1), (3, 36.7, 6.7), (4, 39.6, 9.9)])
def test_random_play_gives_the_rules_figures(players, moves, score, capsys):
    call_command("simulate_games", "wind-the-film", players=players, games=100, bot=["random"], seed=1)
    figures = json.loads(capsys.readouterr().out)
    assert figures["mean_moves"] == pytest.approx(moves, abs=1)  # about three standard errors
    assert figures["mean_score"] == pytest.approx(score, abs=2.5)


@pytest.mark.parametrize("house_rules", [{}, {"must_wind": True, "backs_show_half": True}])
def test_the_planner_beats_the_random_player(house_rules):
    assert simulate(engine, DECK, ["planner", "random"], 20, house_rules, 1)["bots"]["planner"]["win_share"] >= 0.95


def test_the_planner_winds_a_card_behind_the_one_that_makes_it_fit():
    state = engine.apply(holding(dealt(), "B1 B2 B3 A5 A8", A=(1, 2)), 0, Take(0, Side.LEFT, 2))
    move = engine.BOTS["planner"](engine.view(state, 0), BotContext(0, {}, Random(0)))
    assert engine.apply(state, 0, move).albums[0]["A"] == (1, 2, 5, 8)
