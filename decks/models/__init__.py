from decks.models.calls import Carried, Plan
from decks.models.designs import Designed, Printer
from decks.models.editions import FEWEST_CARDS, Card, Deck, Edition, EditionFilm, Visibility
from decks.models.plates import Plate
from decks.models.transfers import ARCHIVE, Export, Import, State

__all__ = [
    "ARCHIVE",
    "FEWEST_CARDS",
    "Card",
    "Carried",
    "Deck",
    "Designed",
    "Edition",
    "EditionFilm",
    "Export",
    "Import",
    "Plan",
    "Plate",
    "Printer",
    "State",
    "Visibility",
]
