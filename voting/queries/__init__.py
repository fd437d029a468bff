"""What other apps may ask. The app's own pages import from the modules."""

from voting.queries.board import pictures_in, standings
from voting.queries.rounds import open_round, progress, unpublished_round

__all__ = ["open_round", "pictures_in", "progress", "standings", "unpublished_round"]
