"""Sheets of cards and a saved object, for Tabletop Simulator."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

from PIL import Image

from decks.printing.credits import describe_card, list_credits
from decks.printing.deck import PrintDeck
from decks.printing.document import Document, Drawing, write_pdf
from decks.printing.faces import BETWEEN_FILMS, Face
from decks.printing.ink import FILM, Colour, encode
from decks.printing.layout import Rect
from decks.printing.leaflet import draw_leaflet
from decks.printing.paper import A4
from decks.printing.raster import rasterise
from decks.printing.run import Run
from decks.printing.strips import COPIES, STRIP, draw_strip
from decks.shapes import SHAPES
from translations import gettext as _

COLUMNS, ROWS = 8, 5  # 10 × 7 is allowed, but in 4096 px would leave a photograph little detail
CARD_HEIGHT = 700  # pixels; eight of the widest size still fit in 4096
THUMBNAIL = 256
PLACEHOLDER = "file:///FOLDER"
# The simulator reads [b], [FF0000] and their like in names as styles.
STYLE_TAG = re.compile(r"\[(/?(?:[biusc]|su[bp]|url)|url=[^]]*|-|[0-9a-f]{6}|[0-9a-f]{8})]", re.IGNORECASE)

Json = dict[str, Any]


class Piece(NamedTuple):
    drawing: Drawing
    name: str
    description: str = ""


@dataclass
class Box:
    """Packs pieces on sheets. The sheets are numbered throughout, since a card's id must be unique on the table."""

    archive: ZipFile
    folder: str
    numbers: Iterator[int]

    def pack(self, name: str, pieces: Iterable[Piece], back: Drawing, area: Rect) -> list[Json]:
        """Write the sheets, and describe a card for each piece."""
        render = partial(rasterise, area=area, pixels_a_point=CARD_HEIGHT / area.height)
        back_url, cards = self._add(f"{name}-back.jpg", render(back)), []
        rendered = ((render(piece.drawing), piece.name, piece.description) for piece in pieces)
        while batch := list(islice(rendered, COLUMNS * ROWS)):
            number = next(self.numbers)
            sheet = self._add_sheet(f"{name}-{number}.jpg", [piece[0] for piece in batch]) | {"BackURL": back_url}
            cards += [
                _describe("Card", nickname, text, CardID=100 * number + slot, CustomDeck={number: sheet})
                for slot, (_image, nickname, text) in enumerate(batch)
            ]
        return cards

    def _add_sheet(self, name: str, images: list[Image.Image]) -> Json:
        width, height = images[0].size
        columns, rows = max(2, min(COLUMNS, len(images))), max(2, ceil(len(images) / COLUMNS))  # 2 × 2 is the least
        sheet = Image.new("RGB", (columns * width, rows * height), FILM)
        for slot, image in enumerate(images):
            sheet.paste(image, (slot % columns * width, slot // columns * height))
        url = self._add(name, sheet)
        return {"FaceURL": url, "NumWidth": columns, "NumHeight": rows, "BackIsHidden": True, "UniqueBack": False}

    def _add(self, name: str, image: Image.Image) -> str:
        self.archive.writestr(name, encode(image, quality=90))
        return f"{self.folder}/{name}"


def write_tabletop(run: Run, out: Path, sheets_url: str) -> None:
    deck, trim, back = run.deck, run.blank.trim, run.back()
    with ZipFile(out, "w") as archive:
        box = Box(archive, sheets_url.rstrip("/") or PLACEHOLDER, count(1))
        saved = {"SaveName": _as_text(deck.label), "ObjectStates": list(_lay_table(run, box, back))}
        archive.writestr("deck.json", json.dumps(saved, indent=1))
        with archive.open("deck.png", "w") as thumbnail:
            rasterise(back, trim.centred(trim.width, trim.width), THUMBNAIL / trim.width).save(thumbnail, "PNG")
        archive.writestr("rules.pdf", _make_leaflet(deck))
        archive.writestr("README.txt", _instructions(box.folder))
        archive.writestr("credits.txt", list_credits(deck))


def _lay_table(run: Run, box: Box, back: Drawing) -> Iterator[Json]:
    """From left to right: the deck, the index card, and a pile of strips for each shape."""
    yield _pile(run.deck.title, box.pack("cards", map(_name, run.faces()), back, run.blank.trim), 0, is_face_down=True)
    index = [Piece(side, _("Index card")) for side in run.index()]
    yield _pile(_("Index card"), box.pack("index", index, back, run.blank.trim), 3.5)
    flood = partial(Document.box, area=STRIP, fill=Colour.parse(run.deck.design.colour))
    strips = [Piece(partial(draw_strip, shape=shape), _("Film strip")) for shape in SHAPES]
    for place, strip in enumerate(box.pack("strips", strips, flood, STRIP)):
        yield _pile(_("Film strips"), [strip] * COPIES, 7 + 2 * place)


def _instructions(folder: str) -> str:
    return _(
        "1. Unpack this ZIP. To play with others, put its pictures on a web server, all in one folder.\n"
        "2. deck.json looks for them in %(folder)s\n"
        "   If they are elsewhere, replace that throughout deck.json, in a text editor, with the folder's address:\n"
        "   https://example.org/our-deck, or file:///C:/Users/you/our-deck to play on one computer.\n"
        "3. Copy deck.json and deck.png to “Tabletop Simulator/Saves/Saved Objects”.\n"
        "4. In a game, choose Objects, Saved Objects, deck. You get the cards, the index card and the film strips.\n\n"
        "The rules are in rules.pdf.\n"
    ) % {"folder": folder}


def _make_leaflet(deck: PrintDeck) -> bytes:
    with TemporaryDirectory() as folder:
        with write_pdf(path := Path(folder, "rules.pdf"), deck.label) as document:
            draw_leaflet(document, deck, A4)
        return path.read_bytes()


def _name(face: Face) -> Piece:
    return Piece(face.draw, f"{face.card.number} {BETWEEN_FILMS.join(face.card.films)}", describe_card(face.card))


def _pile(name: str, cards: list[Json], x: float, is_face_down: bool = False) -> Json:
    place = _place(x, is_face_down)
    if len(cards) == 1:  # the simulator has no decks of one
        return cards[0] | {"Transform": place}
    return _describe(
        "DeckCustom",
        name,
        Transform=place,
        DeckIDs=[card["CardID"] for card in cards],
        CustomDeck={number: sheet for card in cards for number, sheet in card["CustomDeck"].items()},
        ContainedObjects=cards,
    )


def _describe(kind: str, name: str, description: str = "", **fields: Any) -> Json:
    basics = {"Name": kind, "Nickname": _as_text(name), "Description": _as_text(description)}
    return basics | {"Transform": _place(0, False), "Hands": kind == "Card", "HideWhenFaceDown": True} | fields


def _as_text(words: str) -> str:
    return STYLE_TAG.sub(r"(\1)", words)


def _place(x: float, is_face_down: bool) -> Json:
    position = {"posX": x, "posY": 1, "posZ": 0}
    rotation = {"rotX": 0, "rotY": 180, "rotZ": 180 if is_face_down else 0}
    return position | rotation | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
