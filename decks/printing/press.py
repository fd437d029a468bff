"""A PDF for a commercial press, after PDF/X-1a:2003."""

import zlib
from functools import partial
from pathlib import Path

import pikepdf
from pikepdf import Name

from decks.printing.document import write_pdf
from decks.printing.ink import MOST_INK, press_profile
from decks.printing.layout import Blank
from decks.printing.run import Run
from decks.printing.separating import forget_table


def write_press(run: Run, out: Path) -> None:
    try:
        with write_pdf(out, run.deck.label, partial(_declare, blank=run.blank), is_cmyk=True) as document:
            for front, back in run.cards():
                for side in (back, front):
                    with document.page(run.blank.bleed):
                        side(document)
    finally:
        forget_table()


def _declare(pdf: pikepdf.Pdf, blank: Blank) -> None:
    """Say where to cut, and which inks the numbers mean."""
    trim = blank.trim._replace(left=blank.bleed_margin, bottom=blank.bleed_margin)
    for page in pdf.pages:
        page.obj.TrimBox = [round(edge, 4) for edge in trim.corners]
        page.obj.BleedBox = list(page.obj.MediaBox.as_list())
        del page.obj["/Trans"]  # ReportLab's empty slide transition
    profile = zlib.compress(press_profile(), 1)  # the usual level takes six times as long, to save 60 KB
    pdf.Root.OutputIntents = [
        pikepdf.Dictionary(
            Type=Name.OutputIntent,
            S=Name.GTS_PDFX,
            OutputConditionIdentifier="Custom",
            Info=f"Generic CMYK (libvips, Chemical proof), total ink at most {MOST_INK:.0%}",
            DestOutputProfile=pdf.make_stream(profile, Filter=Name.FlateDecode, N=4),
        )
    ]
    pdf.docinfo.GTS_PDFXVersion = "PDF/X-1a:2003"
    pdf.docinfo.Trapped = Name("/False")
