"""Wind the Film, as `games.engines.contract.Engine` asks for it. Rules: docs/reference/wind-the-film.md."""

from games.engines.wind_the_film.bots import BOTS
from games.engines.wind_the_film.dealing import HOUSE_RULES, begin, deal, player_counts
from games.engines.wind_the_film.finished_games import (
    albums,
    figures,
    handed_in,
    laid_out,
    own_story_cards,
    review,
    story,
)
from games.engines.wind_the_film.moves import read_move, write_move
from games.engines.wind_the_film.records import replay, write_record
from games.engines.wind_the_film.rules import apply, legal_moves, to_move, turn
from games.engines.wind_the_film.scoring import outcome
from games.engines.wind_the_film.views import cards_in, view

__all__ = [
    "BOTS", "HOUSE_RULES", "albums", "apply", "begin", "cards_in", "deal", "figures", "handed_in", "laid_out",
    "legal_moves", "outcome", "own_story_cards", "player_counts", "read_move", "replay", "review", "story", "to_move",
    "turn", "view", "write_move", "write_record",
]  # fmt: skip
