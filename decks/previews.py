"""A card as it will be printed. It is drawn from a rendition, so that it is quick enough to follow a slider."""

from collections.abc import Iterable
from functools import partial

from decks.exporting import design_of
from decks.models import Designed
from decks.printing import previews
from decks.printing.deck import Framing, Negative, PrintCard, Size
from images import renditions
from images.models import ShowsImage
from runtime.isolation import isolated


def face(
    picture: ShowsImage, number: int, films: Iterable[str], photographer: str, designed: Designed, framing: Framing
) -> bytes:
    with renditions.on_disk(picture.image, "large") as path, design_of(designed) as design:
        card = PrintCard(number, (Negative(path),), films=tuple(films), photographer=photographer, framing=framing)
        return isolated(partial(previews.face_preview, guides=True), card, Size(designed.card_size), design)


def back(title: str, designed: Designed) -> bytes:
    with design_of(designed) as design:
        return isolated(previews.back_preview, title, Size(designed.card_size), design)
