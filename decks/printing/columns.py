"""Running text, as rows that are shared out among columns or pages."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, zip_longest
from typing import NamedTuple

from decks.printing.document import Document, Drawing
from decks.printing.ink import BLACK, GREY
from decks.printing.layout import Rect
from decks.printing.lettering import BOLD, REGULAR, Font
from decks.printing.rules import Span, Tabular, read_rules

LEADING = 1.32
# Japanese and Chinese may break between any two characters, but not after an opening or before a closing mark.
UNSPACED = "\u3005-\u3007\u3041-\u30fa\u3400-\u9fff"
WORD = re.compile(
    rf"[（「『]*[{UNSPACED}][、。，）」』・ー：；！？ぁぃぅぇぉっゃゅょァィゥェォッャュョ]*\s*|[^\s{UNSPACED}]+\s*|\s+"
)


class Row(NamedTuple):
    height: float
    draw: Drawing | None = None  # downwards from the origin; None for a gap
    keeps_with_next: bool = False


def paginate(rows: Sequence[Row], height: float) -> list[list[Row]]:
    pages: list[list[Row]] = [[]]
    for row in rows:
        page = pages[-1]
        if page and sum(each.height for each in page) + row.height > height:
            pages.append([])
            while len(page) > 1 and page[-1].keeps_with_next:
                pages[-1].insert(0, page.pop())
        if pages[-1] or row.draw:
            pages[-1].append(row)
    return [page for page in pages if page]


def draw_rows(document: Document, rows: Sequence[Row], area: Rect) -> None:
    for row, above in zip(rows, accumulate((row.height for row in rows), initial=0), strict=False):
        if row.draw:
            with document.moved(area.left, area.top - above):
                row.draw(document)


def heading(text: str, size: float, width: float) -> list[Row]:
    lines = plain(text, Font(BOLD, size * 1.25), width)
    return [Row(size * 0.8), *(row._replace(keeps_with_next=True) for row in [*lines, Row(size * 0.3)])]


def plain(text: str, font: Font, width: float, label: str = "", indent: float = 0) -> list[Row]:
    """People's own words. Each line is set whole, so it may read in either direction."""
    return _rows([[Span(line, font.name)] for line in font.wrap(text, width - indent)], font.size, label, indent)


def set_rules(html: str, size: float, width: float) -> Iterator[Row]:
    for block in read_rules(html):
        if isinstance(block, Tabular):
            yield from _set_table([row for row in block.rows if row], size, width)
        elif block.kind == "heading":
            yield from heading(" ".join("".join(span.text for span in block.spans).split()), size, width)
            continue
        else:
            indent = 1.4 * size if block.kind == "item" else 0
            yield from _rows(_wrap(block.spans, size, width - indent), size, block.bullet, indent)
        yield Row(size * 0.35)


def _set_table(rows: list[list[list[Span]]], size: float, width: float) -> Iterator[Row]:
    """Each column has what its longest word needs, and the rest goes to those with the most to say."""
    columns, gap = list(zip_longest(*rows, fillvalue=[])), 0.8 * size
    least = [
        max((_measure(word, size) for cell in column for word in _words(cell)), default=0) + gap for column in columns
    ]
    wishes = [max(sum(len(span.text) for span in cell) for cell in column) ** 2 + 1 for column in columns]
    widths = [own + max(0, width - sum(least)) * wish / sum(wishes) for own, wish in zip(least, wishes, strict=True)]
    widths = [each * width / sum(widths) for each in widths]
    for row in rows:
        cells = [_rows(_wrap(cell, size, room - gap + 0.1), size) for cell, room in zip(row, widths, strict=False)]
        height = max(map(len, cells)) * size * LEADING + size / 2
        yield Row(height, partial(_draw_cells, cells=cells, widths=widths, height=height, gap=size / 4))


def _draw_cells(document: Document, cells: list[list[Row]], widths: list[float], height: float, gap: float) -> None:
    for cell, left in zip(cells, accumulate(widths, initial=0), strict=False):
        draw_rows(document, cell, Rect(left, -gap, 0, 0))
    document.line((0, -height), (sum(widths), -height), GREY)


def _words(spans: Sequence[Span]) -> list[Span]:
    return [Span(re.sub(r"\s+", " ", word), span.style) for span in spans for word in WORD.findall(span.text)]


def _measure(span: Span, size: float) -> float:
    return Font(span.style, size).measure(span.text)


def _wrap(spans: Sequence[Span], size: float, width: float) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    used = 0.0
    for whole in _words(spans):
        font = Font(whole.style, size)
        for text in font.wrap(whole.text, width) if font.measure(whole.text.strip()) > width else [whole.text]:
            is_punctuation = not any(map(str.isalnum, text))
            if used and used + font.measure(text.rstrip()) > width and not is_punctuation:
                lines.append([])
                used = 0
            line = lines[-1]
            if text.strip() or (line and not line[-1].text.endswith(" ")):
                used += font.measure(text)
                line.append(
                    Span(line.pop().text + text if line and line[-1].style == whole.style else text, whole.style)
                )
    return lines


def _rows(lines: list[list[Span]], size: float, label: str = "", indent: float = 0) -> list[Row]:
    def draw(document: Document, line: list[Span], label: str) -> None:
        if label:
            document.write(label, 0, -size, Font(BOLD if label[-1] in ".•" else REGULAR, size), BLACK)
        for span, left in zip(line, accumulate((_measure(span, size) for span in line), initial=indent), strict=False):
            document.write(span.text, left, -size, Font(span.style, size), BLACK)

    return [
        Row(size * LEADING, partial(draw, line=line, label="" if number else label))
        for number, line in enumerate(lines)
    ]
