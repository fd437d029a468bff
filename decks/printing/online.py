"""A ZIP of one picture a card, for the printers that take uploads."""

from pathlib import Path
from zipfile import ZipFile

from decks.printing.credits import list_credits
from decks.printing.document import Drawing
from decks.printing.ink import encode
from decks.printing.layout import DPI, INCH, Blank
from decks.printing.raster import rasterise
from decks.printing.run import Run
from translations import gettext as _
from translations import ngettext

MPC_BLEED = 36 / DPI * INCH  # a little under the eighth of an inch that the others ask for


def write_online(run: Run, out: Path) -> None:
    digits = max(3, len(str(max(card.number for card in run.deck.cards))))
    index = {f"index-{number}.jpg": side for number, side in enumerate(run.index(), 1)}
    with ZipFile(out, "w") as archive:
        archive.writestr("back.jpg", _render(run.back(), run.blank))
        for face in run.faces():
            archive.writestr(f"faces/{face.card.number:0{digits}}.jpg", _render(face.draw, run.blank))
        for name, side in index.items():
            archive.writestr(f"faces/{name}", _render(side, run.blank))
        archive.writestr("README.txt", _instructions(len(run.deck.cards) + len(index), list(index)))
        archive.writestr("credits.txt", list_credits(run.deck))


def _instructions(count: int, index: list[str]) -> str:
    heading = ngettext("Order %(count)d card.", "Order %(count)d cards, all with the same back.", count)
    steps = _(
        "1. Upload everything in faces/ as the fronts. The prices are on %(index)s.\n"
        "2. Upload back.jpg as the back.\n"
        "3. The pictures include the bleed, so do not let the site shrink or crop them.\n\n"
        "To play, you also need the PDF called “Strips and rules”, from the page that this file came from."
    )
    return f"{heading}\n\n{steps}\n" % {"count": count, "index": ", ".join(index)}


def _render(side: Drawing, blank: Blank) -> bytes:
    image = rasterise(side, blank.bleed, DPI / INCH)
    image.info["dpi"] = (DPI, DPI)
    return encode(image)
