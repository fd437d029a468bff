"""The rules, the credits and a picture index as a booklet of the cards' size, on sheets to cut, fold and staple."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from decks.printing.columns import Row, draw_rows, heading, paginate, plain, set_rules
from decks.printing.cover import draw_cover, draw_picture, whole_picture
from decks.printing.deck import PrintCard
from decks.printing.document import Document, Drawing, write_pdf
from decks.printing.ink import BLACK, GREY, Colour
from decks.printing.layout import MM, Point, Rect
from decks.printing.leaflet import set_words_of
from decks.printing.lettering import BOLD, REGULAR, SMALLEST, Font
from decks.printing.paper import MARGIN as PAPER_MARGIN
from decks.printing.paper import Grid, ask_for_duplex, draw_footer
from decks.printing.run import Run
from translations import gettext as _

MARGIN = 5 * MM
FOOT = 2.5 * MM
BODY = Font(REGULAR, 7)
SMALL = Font(REGULAR, SMALLEST)
ACROSS = 4  # pictures in a row of the index


def write_booklet(run: Run, out: Path, paper: Rect, offset: Point) -> None:
    pages, page = lay_out(run), run.blank.trim
    room = paper.grown(-PAPER_MARGIN)
    grid = Grid(paper, 1, int(room.height / page.height), 2 * page.width, page.height)
    # From the outermost folded leaf inwards: the two pages on its outside, and the two on its inside.
    leaves = [((-1 - n, n), (n + 1, -2 - n)) for n in range(0, len(pages) // 2, 2)]
    how = _("Print on both sides. Cut out, stack in this order with the first outermost, fold and staple.")
    with write_pdf(out, run.deck.label, ask_for_duplex) as document:
        for first in range(0, len(leaves), len(grid)):
            sheet = leaves[first : first + len(grid)]
            for side in (0, 1):
                with document.page(paper), document.moved(*(offset if side else (0, 0))):
                    for cell, leaf in zip(grid.cells, sheet, strict=False):
                        for left, number in zip((cell.left, cell.centre[0]), leaf[side], strict=True):
                            with document.moved(left, cell.bottom):
                                pages[number](document)
                    if not side:
                        grid.draw_cut_marks(document, len(sheet))
                        draw_footer(document, paper, how, share=0.8)
            run.progress(len(run.deck.cards) * first // len(leaves), len(run.deck.cards))


def lay_out(run: Run) -> list[Drawing]:
    """In the order of reading, and a multiple of four. No picture is developed until its page is drawn."""
    page = run.blank.trim
    area = Rect(MARGIN, MARGIN + FOOT, page.width - 2 * MARGIN, page.height - 2 * MARGIN - FOOT)
    rules = [*heading(_("How to play"), 9, area.width), *set_rules(run.deck.rules_html, BODY.size, area.width)]
    credits = [
        *heading(_("Credits"), 9, area.width),
        *set_words_of(run.deck, BODY, area.width),
        *_index(run, area.width),
    ]
    inside = [*paginate(rules, area.height), *paginate(credits, area.height)]
    inside += [[]] * (-(len(inside) + 2) % 4)
    numbered = [partial(_draw_page, rows=rows, area=area, number=number) for number, rows in enumerate(inside, 2)]
    return [partial(_draw_outside, run=run, is_front=True), *numbered, partial(_draw_outside, run=run, is_front=False)]


def _draw_outside(document: Document, run: Run, is_front: bool) -> None:
    page, colour = run.blank.trim, Colour.parse(run.deck.design.colour)
    document.box(page, colour)
    if is_front:
        draw_cover(document, run.deck, whole_picture(run.deck.cover, page.height, run.medium), page)
    else:
        label = BODY.shorten(run.deck.label, page.width - 2 * MARGIN)
        document.write(label, page.centre[0], 2 * MARGIN, BODY, colour.gilt, anchor=0.5)


def _draw_page(document: Document, rows: Sequence[Row], area: Rect, number: int) -> None:
    draw_rows(document, rows, area)
    document.write(str(number), area.centre[0], MARGIN - MM, SMALL, GREY, anchor=0.5)


def _index(run: Run, width: float) -> Iterator[Row]:
    """Each photographer's pictures, with their cards' numbers and titles."""
    cards_of = defaultdict[str, list[PrintCard]](list)
    for card in run.deck.cards:
        cards_of[" ".join(card.photographer.split())].append(card)
    for name in sorted(cards_of, key=lambda name: (not name, name.casefold())):
        licences = ", ".join(dict.fromkeys(card.licence for card in cards_of[name] if card.licence))
        credit = plain(name or _("Not credited"), BODY._replace(name=BOLD), width)
        credit += plain(licences, SMALL, width) if licences else []
        yield from (row._replace(keeps_with_next=True) for row in credit)
        for cards in zip_longest(*[iter(cards_of[name])] * ACROSS):
            cell = width / ACROSS
            yield Row(
                cell + SMALL.leading, partial(_draw_pictures, run=run, cards=list(filter(None, cards)), cell=cell)
            )
        yield Row(BODY.size / 2)


def _draw_pictures(document: Document, run: Run, cards: Sequence[PrintCard], cell: float) -> None:
    for column, card in enumerate(cards):
        place = Rect(column * cell, -cell, cell, cell).grown(-0.6 * MM)
        draw_picture(document, whole_picture(card, cell, run.medium), place)
        caption = SMALL.shorten(f"{card.number} {card.title}".strip(), place.width)
        document.write(caption, place.centre[0], -cell - SMALL.cap_height, SMALL, BLACK, anchor=0.5)
