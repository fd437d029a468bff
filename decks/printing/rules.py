"""Read the site's rules, which are HTML, as blocks of ReportLab's markup."""

from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from typing import Literal

from decks.printing.lettering import printable

EMPHASIS = {"strong": "b", "b": "b", "em": "i", "i": "i"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = {"p", "div", "section", "blockquote", "caption", "li", "ul", "ol", "table", "tr", "td", "th", *HEADINGS}
UNSEEN = {"script", "style", "svg", "template"}


@dataclass(frozen=True, slots=True)
class Passage:
    kind: Literal["heading", "body", "item"]
    markup: str
    bullet: str = ""


@dataclass(frozen=True, slots=True)
class Tabular:
    rows: list[list[str]] = field(default_factory=list)


def to_markup(text: str) -> str:
    """Plain text, such that a Paragraph reads none of it as a tag."""
    return escape(printable(text), quote=False)


def read_rules(html: str) -> list[Passage | Tabular]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    reader.end_block()
    return reader.blocks


class _Reader(HTMLParser):
    """Emphasis is applied afresh to each run of text, so the markup is balanced even if the HTML is not."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Passage | Tabular] = []
        self.open: list[str] = []
        self.runs: list[str] = []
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
                self.table.rows[-1].append("")
            case "br":
                self.runs.append(" ")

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
        run = to_markup(data)
        for style in sorted({"b" if tag == "th" else EMPHASIS.get(tag, "") for tag in self.open} - {""}):
            run = f"<{style}>{run}</{style}>"
        self.runs.append(run)

    def end_block(self) -> None:
        markup, self.runs = "".join(self.runs).strip(), []
        if not markup:
            return
        if "table" in self.open and self.table.rows and self.table.rows[-1]:
            row = self.table.rows[-1]
            row[-1] = f"{row[-1]} {markup}".strip()
        elif HEADINGS.intersection(self.open):
            self.blocks.append(Passage("heading", markup))
        else:
            self.blocks.append(Passage("item" if "li" in self.open else "body", markup, self.bullet))
            self.bullet = ""
