"""The rules and the credits, set in two columns."""

from collections.abc import Iterator
from typing import Any

from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, Frame, Paragraph, Table

from decks.printing.credits import describe_card
from decks.printing.deck import BadExport, PrintDeck
from decks.printing.document import Document
from decks.printing.ink import GREY, Colour
from decks.printing.layout import MM, Rect
from decks.printing.lettering import BOLD, REGULAR, Font
from decks.printing.paper import draw_footer
from decks.printing.rules import Tabular, read_rules, to_markup
from translations import gettext as _

MARGIN = 15 * MM
GUTTER = 8 * MM
MASTHEAD = 22 * MM
CELL_GAP = 3 * MM
BODY = ParagraphStyle("body", fontName=REGULAR, bulletFontName=BOLD, fontSize=10, leading=13.2, spaceAfter=4)
STYLES = {
    "body": BODY,
    "item": ParagraphStyle("item", BODY, leftIndent=14, bulletFontSize=10, spaceAfter=2.5),
    "heading": ParagraphStyle("heading", BODY, fontName=BOLD, fontSize=12.5, leading=15, spaceBefore=10),
}
CREDIT = ParagraphStyle("credit", BODY, fontSize=8, leading=10, leftIndent=23, bulletFontSize=8, spaceAfter=1)


class Heading(Paragraph):
    """Goes to the next column rather than stand at the foot of one with nothing under it."""

    def wrap(self, width: float, room: float) -> tuple[float, float]:
        width, height = super().wrap(width, room)
        return width, height if room > height + 4 * BODY.leading else room + 1

    def split(self, width: float, room: float) -> list[Flowable]:
        return []


def draw_leaflet(document: Document, deck: PrintDeck, paper: Rect) -> None:
    width = (paper.width - 2 * MARGIN - GUTTER) / 2
    _flow(document, deck, paper, _("How to play"), list(_set_rules(deck.rules_html, width)))
    _flow(document, deck, paper, _("Credits"), list(_set_credits(deck)))


def _set_rules(html: str, width: float) -> Iterator[Flowable]:
    for block in read_rules(html):
        if not isinstance(block, Tabular):
            kind = Heading if block.kind == "heading" else Paragraph
            yield kind(block.markup, STYLES[block.kind], bulletText=block.bullet or None)
        elif rows := [row for row in block.rows if row]:
            yield _set_table(rows, width)


def _set_table(rows: list[list[str]], width: float) -> Table:
    columns = max(map(len, rows))
    cells = [[Paragraph(cell, BODY) for cell in row + [""] * (columns - len(row))] for row in rows]
    # Each column has what its longest word needs, and the rest goes to those with the most to say.
    least = [max(cell.minWidth() for cell in column) + CELL_GAP + 1 for column in zip(*cells, strict=True)]
    wishes = [max(len(cell.text) for cell in column) ** 2 + 1 for column in zip(*cells, strict=True)]
    widths = [own + (width - sum(least)) * wish / sum(wishes) for own, wish in zip(least, wishes, strict=True)]
    everywhere = (0, 0), (-1, -1)
    style: list[Any] = [
        ("FONTNAME", *everywhere, REGULAR),
        ("VALIGN", *everywhere, "TOP"),
        ("LEFTPADDING", *everywhere, 0),
        ("RIGHTPADDING", *everywhere, CELL_GAP),
        ("LINEBELOW", *everywhere, 0.3, colors.grey),
    ]
    return Table(cells, widths, style=style, spaceAfter=6, repeatRows=1)


def _set_credits(deck: PrintDeck) -> Iterator[Flowable]:
    for line in filter(str.strip, f"{deck.description}\n{deck.credits}".splitlines()):
        yield Paragraph(to_markup(line), BODY)
    yield Heading(to_markup(_("The photographs")), STYLES["heading"])
    for card in deck.cards:
        yield Paragraph(to_markup(describe_card(card)), CREDIT, bulletText=str(card.number))


def _flow(document: Document, deck: PrintDeck, paper: Rect, heading: str, story: list[Flowable]) -> None:
    area = paper.grown(-MARGIN)
    width = (area.width - GUTTER) / 2
    while story:
        with document.page(paper):
            _draw_masthead(document, deck, area, heading)
            draw_footer(document, paper, deck.label)
            for left in (area.left, area.right - width):
                _fill(document, Rect(left, area.bottom, width, area.height - MASTHEAD), story)


def _fill(document: Document, column: Rect, story: list[Flowable]) -> None:
    """Move from the story to a column as much as it holds."""
    frame, canvas, is_empty = Frame(*column, 0, 0, 0, 0), document.canvas, True
    while story:
        if frame.add(story[0], canvas, trySplit=1):
            del story[0]
            is_empty = False
        elif len(parts := frame.split(story[0], canvas)) > 1:
            story[:1] = parts
        elif is_empty:
            raise BadExport(_("A heading or a table’s row in the rules is too long for a page."))
        else:
            return


def _draw_masthead(document: Document, deck: PrintDeck, area: Rect, heading: str) -> None:
    colour, label = Colour.parse(deck.design.colour), Font(REGULAR, 10)
    document.write(label.shorten(deck.label, area.width), area.left, area.top - 3 * MM, label, GREY)
    document.write(heading, area.left, area.top - 13 * MM, Font(BOLD, 24), colour.gilt if colour.is_light else colour)
    document.line((area.left, area.top - 17 * MM), (area.right, area.top - 17 * MM), colour, 1.2)
