"""Every write. Views have checked who is asking; what depends on a deck's state is checked here, under a lock."""

from decks.actions.publishing import publish

__all__ = ["publish"]
