"""Where a worker finds the site's own jobs."""

from photocracy.owner.abandoned import take_cards_down
from photocracy.second_shots import find_second_shots

__all__ = ["find_second_shots", "take_cards_down"]
