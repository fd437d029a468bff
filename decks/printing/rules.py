"""Read the site's rules, which are HTML, as blocks of text with its emphasis."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Literal, NamedTuple

from decks.printing.lettering import BOLD, BOLD_ITALIC, ITALIC, REGULAR

EMPHASIS = {"strong": "b", "b": "b", "em": "i", "i": "i"}
STYLES = {"": REGULAR, "b": BOLD, "i": ITALIC, "bi": BOLD_ITALIC}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = {"p", "div", "section", "blockquote", "caption", "li", "ul", "ol", "table", "tr", "td", "th", *HEADINGS}
UNSEEN = {"script", "style", "svg", "template"}


class Span(NamedTuple):
    text: str
    style: str = REGULAR


@dataclass(frozen=True, slots=True)
class Passage:
    kind: Literal["heading", "body", "item"]
    spans: list[Span]
    bullet: str = ""


@dataclass(frozen=True, slots=True)
class Tabular:
    rows: list[list[list[Span]]] = field(default_factory=list)


def read_rules(html: str) -> list[Passage | Tabular]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    reader.end_block()
    return reader.blocks


class _Reader(HTMLParser):
    """Emphasis is applied afresh to each run of text, so HTML that is not balanced does no harm."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Passage | Tabular] = []
        self.open: list[str] = []
        self.runs: list[Span] = []
        self.counts: list[int | None] = []  # of the items so far in each open list; None if it has bullets
        self.bullet = ""
        self.table = Tabular()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in BLOCKS:
            self.end_block()
        if tag in ("tr", "td", "th"):
            self.handle_endtag("th")  # which HTML lets one leave out
        self.open.append(tag)
        match tag:
            case "ul" | "ol":
                self.counts.append(0 if tag == "ol" else None)
            case "li" if self.counts and (count := self.counts[-1]) is not None:
                self.counts[-1], self.bullet = count + 1, f"{count + 1}."
            case "li":
                self.bullet = "•"
            case "table":
                self.table = Tabular()
                self.blocks.append(self.table)
            case "tr":
                self.table.rows.append([])
            case "td" | "th" if self.table.rows:
                self.table.rows[-1].append([])
            case "br":
                self.runs.append(Span(" "))

    def handle_endtag(self, tag: str) -> None:
        if tag in BLOCKS:
            self.end_block()
        while tag in self.open:
            closed = self.open.pop()
            if closed in ("ul", "ol"):
                self.counts.pop()
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        if UNSEEN.intersection(self.open) or not (self.runs or data.strip()):
            return
        emphasis = sorted({"b" if tag == "th" else EMPHASIS.get(tag, "") for tag in self.open})
        self.runs.append(Span(data, STYLES["".join(emphasis)]))

    def end_block(self) -> None:
        spans, self.runs = self.runs, []
        if not any(span.text.strip() for span in spans):
            return
        if "table" in self.open and self.table.rows and self.table.rows[-1]:
            self.table.rows[-1][-1] += [*spans, Span(" ")]
        elif HEADINGS.intersection(self.open):
            self.blocks.append(Passage("heading", spans))
        else:
            self.blocks.append(Passage("item" if "li" in self.open else "body", spans, self.bullet))
            self.bullet = ""
