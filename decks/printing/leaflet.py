"""The rules and the credits, set in two columns on office paper."""

from collections.abc import Iterator

from decks.printing.columns import Row, draw_rows, heading, paginate, plain, set_rules
from decks.printing.credits import describe_card
from decks.printing.deck import PrintDeck
from decks.printing.document import Document
from decks.printing.ink import GREY, Colour
from decks.printing.layout import MM, Rect
from decks.printing.lettering import BOLD, REGULAR, Font
from decks.printing.paper import draw_footer
from translations import gettext as _

MARGIN = 15 * MM
GUTTER = 8 * MM
MASTHEAD = 22 * MM
BODY = Font(REGULAR, 10)
CREDIT = Font(REGULAR, 8)


def draw_leaflet(document: Document, deck: PrintDeck, paper: Rect) -> None:
    area = paper.grown(-MARGIN)
    column = area._replace(width=(area.width - GUTTER) / 2, height=area.height - MASTHEAD)
    rules, credits = set_rules(deck.rules_html, BODY.size, column.width), _set_credits(deck, column.width)
    for title, rows in ((_("How to play"), rules), (_("Credits"), credits)):
        columns = paginate(list(rows), column.height)
        for first in range(0, len(columns), 2):
            with document.page(paper):
                draw_masthead(document, deck, area, title)
                draw_footer(document, paper, deck.label)
                for left, content in zip((area.left, area.right - column.width), columns[first:], strict=False):
                    draw_rows(document, content, column._replace(left=left))


def set_words_of(deck: PrintDeck, font: Font, width: float) -> Iterator[Row]:
    for line in filter(str.strip, f"{deck.description}\n{deck.credits}".splitlines()):
        yield from plain(line, font, width)
        yield Row(font.size * 0.4)


def draw_masthead(document: Document, deck: PrintDeck, area: Rect, title: str) -> None:
    colour = Colour.parse(deck.design.colour)
    document.write(BODY.shorten(deck.label, area.width), area.left, area.top - 3 * MM, BODY, GREY)
    document.write(title, area.left, area.top - 13 * MM, Font(BOLD, 24), colour.gilt if colour.is_light else colour)
    document.line((area.left, area.top - 17 * MM), (area.right, area.top - 17 * MM), colour, 1.2)


def _set_credits(deck: PrintDeck, width: float) -> Iterator[Row]:
    yield from set_words_of(deck, BODY, width)
    yield from heading(_("The photographs"), BODY.size, width)
    for card in deck.cards:
        yield from plain(describe_card(card), CREDIT, width, str(card.number), indent=23)
