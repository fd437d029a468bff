"""A ZIP of one picture a card, for the printers that take uploads."""

from pathlib import Path
from zipfile import ZipFile

from decks.printing.credits import list_credits
from decks.printing.document import Drawing
from decks.printing.ink import encode
from decks.printing.layout import DPI, INCH, Blank
from decks.printing.raster import rasterise
from decks.printing.run import Run

MPC_BLEED = 36 / DPI * INCH  # a little under the eighth of an inch that the others ask for

INSTRUCTIONS = """\
Order {count} cards, all with the same back.

1. Upload everything in faces/ as the fronts. The prices are on {index}.
2. Upload back.jpg as the back.
3. The pictures include the bleed, so do not let the site shrink or crop them.

The film strips and the rules are in the deck's "extras" PDF.
"""


def write_online(run: Run, out: Path) -> None:
    digits = max(3, len(str(max(card.number for card in run.deck.cards))))
    index = {f"index-{number}.jpg": side for number, side in enumerate(run.index(), 1)}
    with ZipFile(out, "w") as archive:
        archive.writestr("back.jpg", _render(run.back(), run.blank))
        for face in run.faces():
            archive.writestr(f"faces/{face.card.number:0{digits}}.jpg", _render(face.draw, run.blank))
        for name, side in index.items():
            archive.writestr(f"faces/{name}", _render(side, run.blank))
        count = len(run.deck.cards) + len(index)
        archive.writestr("README.txt", INSTRUCTIONS.format(count=count, index=" and ".join(index)))
        archive.writestr("credits.txt", list_credits(run.deck))


def _render(side: Drawing, blank: Blank) -> bytes:
    image = rasterise(side, blank.bleed, DPI / INCH)
    image.info["dpi"] = (DPI, DPI)
    return encode(image)
