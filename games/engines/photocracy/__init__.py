"""Photocracy, as `games.engines.contract.Engine` asks for it. Rules: docs/reference/photocracy-rules.md."""

from games.engines.photocracy.bots import BOTS
from games.engines.photocracy.dealing import HOUSE_RULES, begin, deal, player_counts
from games.engines.photocracy.finished_games import albums, figures, review, story
from games.engines.photocracy.moves import read_move, write_move
from games.engines.photocracy.records import replay, write_record
from games.engines.photocracy.rules import apply, handed_in, laid_out, outcome, own_story_cards, to_move, turn
from games.engines.photocracy.views import cards_in, legal_moves, view

__all__ = [
    "BOTS", "HOUSE_RULES", "albums", "apply", "begin", "cards_in", "deal", "figures", "handed_in", "laid_out",
    "legal_moves", "outcome", "own_story_cards", "player_counts", "read_move", "replay", "review", "story", "to_move",
    "turn", "view", "write_move", "write_record",
]  # fmt: skip
