"""Decks to print, and ways to measure what comes out."""

from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image

from decks.printing.deck import Design, Negative, Options, PrintCard, PrintDeck
from decks.printing.exports import export

MM = 72 / 25.4
RED, GREEN, BLUE, YELLOW = QUARTERS = (220, 30, 30), (30, 190, 60), (30, 60, 220), (240, 230, 30)
PRICES = (("Ilford HP5 Plus", "€9.50"), ("Свема Фото 64", "1 200,00 ₽"))
RULES = "<h2>A round</h2><ol><li>Hand in a <strong>card</strong>.</li></ol>"


def quartered(path, width=600, height=400):
    """Red and green above, blue and yellow below."""
    Image.fromarray(np.array(QUARTERS, np.uint8).reshape(2, 2, 3)).resize((width, height), Image.NEAREST).save(path)
    return path


def card_of(path, number=1, **fields):
    return PrintCard(number, (Negative(path),), **{"films": ("Ilford HP5 Plus",), "photographer": "Zoë"} | fields)


def deck_of(*cards, **fields):
    plain = {"title": "Harbour", "description": "", "credits": "", "edition": 2, "prices": PRICES, "rules_html": RULES}
    return PrintDeck(cards=cards, **plain | {"design": Design()} | fields)


def exported(deck, format, folder, **options):
    out = folder / f"{format}{format.suffix}"
    export(deck, format, Options(**options), out)
    return out


def pixels(data):
    return np.asarray(Image.open(BytesIO(data)).convert("RGB")).astype(np.int16)


def rendered(path, page, per_mm=4):
    with pypdfium2.PdfDocument(path) as pdf:
        return np.asarray(pdf[page].render(scale=per_mm / MM).to_pil().convert("RGB")).astype(np.int16)


def texts(path):
    """Each page's words, with single spaces between them."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def letters(path, page):
    """The box round a page's letters, in mm, and the size of the smallest, in points."""
    with pypdfium2.PdfDocument(path) as pdf:
        text = pdf[page].get_textpage()
        seen = [index for index in range(text.count_chars()) if text.get_text_range(index, 1).strip()]
        boxes = np.array([text.get_charbox(index) for index in seen]) / MM
        smallest = min(pypdfium2.raw.FPDFText_GetFontSize(text, index) for index in seen)
    return (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)), smallest


def where(image, colour, tolerance=24):
    near = np.abs(image - np.int16(colour)) <= tolerance
    return near[..., 0] & near[..., 1] & near[..., 2]


def bounds(mask):
    """Left, top, right and bottom of what is marked."""
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def corners(image, inset=0.3):
    """Which of the quarters' colours lies towards each corner, in reading order."""
    spots = [
        image[int(y * len(image)), int(x * image.shape[1])] for y in (inset, 1 - inset) for x in (inset, 1 - inset)
    ]
    return tuple(next((colour for colour in QUARTERS if where(spot, colour)), None) for spot in spots)
