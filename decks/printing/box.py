"""A box for the cards, the strips and the booklet, to cut out, fold and glue."""

from collections import Counter
from math import ceil
from pathlib import Path

from decks.printing import booklet, strips
from decks.printing.box_patterns import BoxPattern, Panel, patterns_for
from decks.printing.cover import draw_cover, whole_picture
from decks.printing.document import Document, write_pdf
from decks.printing.ink import BLACK, GREY, WHITE, Colour
from decks.printing.layout import INCH, MM, Rect
from decks.printing.lettering import BOLD, REGULAR, Font
from decks.printing.paper import A4, LETTER, ask_for_actual_size
from decks.printing.run import Run
from decks.shapes import SHAPES
from translations import gettext as _
from translations import ngettext

LEAF = 0.11 * MM  # of office paper
BLEED = 2 * MM
MARGIN = 9 * MM
NOTE = Font(REGULAR, 7)
LARGER_PAPER = {
    A4: [Rect(0, 0, 297 * MM, 420 * MM), Rect(0, 0, 420 * MM, 594 * MM)],
    LETTER: [Rect(0, 0, 11 * INCH, 17 * INCH)],
}


def thickness_of(run: Run, stock: float) -> float:
    """Of all that goes in. The strips lie side by side, as many as a card would cover."""
    card, strip = run.blank.trim, strips.STRIP
    in_a_layer = int(card.width / strip.width) * int(card.height / strip.height)
    layers = len(run.deck.cards) + ceil(len(run.index()) / 2) + ceil(len(SHAPES) * strips.COPIES / in_a_layer)
    return layers * stock + len(booklet.lay_out(run)) / 2 * LEAF


def write_box(run: Run, out: Path, paper: Rect, stock: float) -> None:
    with write_pdf(out, run.deck.label, ask_for_actual_size) as document:
        for pattern in patterns_for(run.blank.trim, thickness_of(run, stock)):
            sheet = _sheet_for(pattern.bounds, paper)
            with document.page(sheet):
                _draw_pattern(document, run, pattern)
                _draw_note(document, pattern, sheet)


def _sheet_for(pattern: Rect, usual: Rect) -> Rect:
    """The smallest paper that takes it, either way up; failing that, a page of its own size."""
    needed = pattern.grown(MARGIN + BLEED)
    sizes = [(paper.width, paper.height)[::way] for paper in (usual, *LARGER_PAPER[usual]) for way in (1, -1)]
    return next(
        (pattern.centred(*size) for size in sizes if size[0] >= needed.width and size[1] >= needed.height), needed
    )


def _draw_pattern(document: Document, run: Run, pattern: BoxPattern) -> None:
    colour = Colour.parse(run.deck.design.colour)
    for outline in pattern.outlines:
        document.polygon(outline, colour, colour, weight=2 * BLEED)
    for flap in pattern.flaps:
        if flap.is_glued:  # glue holds on bare paper
            document.polygon(flap.corners, WHITE)
    for panel in pattern.panels:
        _draw_panel(document, run, panel, colour.gilt)
    # An edge that two pieces share is a fold. Any other is cut.
    edges = Counter(
        frozenset((round(x, 3), round(y, 3)) for x, y in edge)
        for outline in pattern.outlines
        for edge in zip(outline, [*outline[1:], outline[0]], strict=True)
    )
    for edge, pieces in edges.items():
        document.canvas.setDash([MM, MM] if pieces > 1 else [])
        start, end = sorted(edge)
        document.line(start, end, colour.mixed(colour.gilt, 0.5) if pieces > 1 else colour.gilt, 0.4)
    document.canvas.setDash([])


def _draw_panel(document: Document, run: Run, panel: Panel, ink: Colour) -> None:
    area, deck = panel.area, run.deck
    if panel.shows == "cover":
        draw_cover(document, deck, whole_picture(deck.cover, max(area.width, area.height), run.medium), area)
    elif panel.shows == "title":
        font = Font(BOLD, min(14, 0.45 * min(area.width, area.height)))
        with document.moved(*area.centre, panel.degrees):
            title = font.shorten(deck.title, max(area.width, area.height) - 10 * MM)
            document.write(title, 0, -font.cap_height / 2, font, ink, anchor=0.5)
    elif panel.shows == "words":
        _draw_words(document, run, area.grown(-7 * MM), ink)


def _draw_words(document: Document, run: Run, area: Rect, ink: Colour) -> None:
    deck, font, count = run.deck, Font(REGULAR, 8), len(run.deck.cards)
    facts = ngettext("%(count)d photograph · 3 to 7 players", "%(count)d photographs · 3 to 7 players", count)
    foot = [line for text in (facts % {"count": count}, deck.label) for line in font.wrap(text, area.width)]
    words = deck.description or _("Tell a story in photographs, and vote on how it goes on.")
    lines = [line for passage in words.splitlines() for line in font.wrap(passage, area.width)]
    if len(lines) > (most := max(1, int(area.height / font.leading) - len(foot) - 1)):
        lines[most - 1 :] = [font.shorten(f"{lines[most - 1]} …", area.width)]
    for row, line in enumerate(lines, 1):
        document.write(line, area.left, area.top - row * font.leading, font, ink)
    for row, line in enumerate(reversed(foot)):
        document.write(line, area.left, area.bottom + row * font.leading, font, ink)


def _draw_note(document: Document, pattern: BoxPattern, sheet: Rect) -> None:
    names = {"tuck": _("Tuck box"), "tray": _("Tray"), "lid": _("Lid")}
    inside = " × ".join(f"{length / MM:.1f}" for length in pattern.inside)
    size = _("%(name)s, %(size)s mm inside. Print at actual size on card.") % {
        "name": names[pattern.kind],
        "size": inside,
    }
    document.write(size, sheet.centre[0], sheet.bottom + 7 * MM, NOTE, BLACK, anchor=0.5)
    how = _("Cut on the solid lines, fold on the dashed ones, and glue the white flaps.")
    document.write(how, sheet.centre[0], sheet.bottom + 4 * MM, NOTE, GREY, anchor=0.5)
