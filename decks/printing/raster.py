"""Turn a drawing into pixels, by way of a PDF of one page."""

from io import BytesIO
from threading import Lock

import pypdfium2
from PIL import Image

from decks.printing.document import Document, Drawing
from decks.printing.layout import Rect
from decks.printing.spool import Spool

_one_at_a_time = Lock()  # PDFium is not safe for threads, even on different documents


def rasterise(drawing: Drawing, area: Rect, pixels_a_point: float) -> Image.Image:
    """This area of a drawing, in RGB."""
    document = Document(Spool(pdf := BytesIO()), is_cmyk=False)
    with _one_at_a_time:
        with document.page(area):
            drawing(document)
        document.close()
        with pypdfium2.PdfDocument(pdf.getvalue()) as rendered:
            # A size is rounded up, so one that is whole must not be overshot.
            image: Image.Image = rendered[0].render(scale=pixels_a_point * (1 - 1e-5)).to_pil().convert("RGB")
    return image
