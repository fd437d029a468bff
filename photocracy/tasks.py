"""Where a worker finds the site's own jobs."""

from photocracy.owner.abandoned import take_cards_down

__all__ = ["take_cards_down"]
