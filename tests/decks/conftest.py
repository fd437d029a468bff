import pytest


@pytest.fixture
def small_decks(monkeypatch):
    """Two cards make a deck, so that a test need not develop 64."""
    for module in ("decks.checks", "decks.management.commands.import_deck"):
        monkeypatch.setattr(f"{module}.FEWEST_CARDS", 2)
