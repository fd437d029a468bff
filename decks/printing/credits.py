"""Who made what, as plain text."""

from decks.printing.deck import PrintCard, PrintDeck


def describe_card(card: PrintCard) -> str:
    title = f"“{card.title}”" if card.title else ""
    return " · ".join(filter(None, (title, card.photographer, card.licence))) or "Not credited"


def list_credits(deck: PrintDeck) -> str:
    cards = "\n".join(f"{card.number}. {describe_card(card)}" for card in deck.cards)
    return "\n\n".join(filter(None, (deck.label, deck.description, deck.credits, cards))) + "\n"
