"""The cards, and what each size of table plays with."""

from dataclasses import dataclass

Card = str  # a colour and a number, such as "C7"
Colour = str

COLOURS = "ABCDEFG"
NUMBERS = range(1, 13)
HALVES = ((1, 6), (7, 12))
SUNSET = "sunset"


@dataclass(frozen=True)
class Layout:
    colours: str
    rows: int
    big_shot_at: int

    @property
    def cards(self) -> list[Card]:
        return [card_of(colour, number) for colour in self.colours for number in NUMBERS]


LAYOUTS = {  # by the number of players
    2: Layout(COLOURS[:5], rows=3, big_shot_at=4),
    3: Layout(COLOURS[:6], rows=4, big_shot_at=4),
    4: Layout(COLOURS, rows=4, big_shot_at=3),
}


def card_of(colour: Colour, number: int) -> Card:
    return f"{colour}{number}"


def colour_of(card: Card) -> Colour:
    return card[0]


def number_of(card: Card) -> int:
    return int(card[1:])


def half_of(card: Card) -> tuple[int, int]:
    return next(half for half in HALVES if number_of(card) <= half[1])
