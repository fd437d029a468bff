"""An image at its full size, developed afresh for each download and never stored."""

from collections.abc import Iterator
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from django.http import StreamingHttpResponse

from darkroom.positives import SUFFIXES, write_positive
from darkroom.recipe import Blend, Recipe
from images import measuring
from images.developing import darkroom_refusals, negatives_of
from images.models import Image, Layer
from runtime.files import BLOCK_BYTES
from runtime.isolation import isolated
from runtime.refusals import Refused
from runtime.sending import send_blocks
from translations import gettext as _


def send(image: Image, suffix: str, recipe: Recipe | None = None) -> StreamingHttpResponse:
    """A recipe takes the place of the image's own."""
    if image.is_blank:
        raise Refused(_("This picture has been taken down."))
    if suffix not in SUFFIXES:
        raise Refused(_("Choose TIFF or JPEG."))
    layers = list(measuring.settle(image).layers.select_related("scan"))
    if recipe:
        layers[0].recipe = recipe.to_json()
    name = "+".join(PurePath(layer.scan.file_name).stem[:60] for layer in layers)
    return send_blocks(
        _blocks(layers, Blend(image.blend) if image.blend else None, suffix), f"{name}-positive.{suffix}"
    )


def _blocks(layers: list[Layer], blend: Blend | None, suffix: str) -> Iterator[bytes]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / f"positive.{suffix}"
        with darkroom_refusals(), negatives_of(layers) as negatives:
            isolated(write_positive, negatives, blend, path)
        with path.open("rb") as file:
            while block := file.read(BLOCK_BYTES):
                yield block
