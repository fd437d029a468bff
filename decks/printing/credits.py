"""Who made what, as plain text."""

from decks.printing.deck import PrintCard, PrintDeck
from translations import gettext as _


def describe_card(card: PrintCard) -> str:
    """On one line, whatever was typed."""
    title = _("“%(title)s”") % {"title": card.title} if card.title else ""
    return " ".join(" · ".join(filter(None, (title, card.photographer, card.licence))).split()) or _("Not credited")


def list_credits(deck: PrintDeck) -> str:
    cards = "\n".join(f"{card.number}. {describe_card(card)}" for card in deck.cards)
    return "\n\n".join(filter(None, (deck.label, deck.description, deck.credits, cards))) + "\n"
