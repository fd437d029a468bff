"""Hands scans to the darkroom, and stores what comes back."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from django.db import transaction

from darkroom import likeness, new_scans, operations
from darkroom.errors import BadRecipe, UnreadableScan
from darkroom.recipe import Blend, Kind, Placement, Recipe
from darkroom.recognising import nearest_frame
from darkroom.rolls import Survey
from images import readings, renditions
from images.models import Frame, Image, Layer, Scan
from runtime import files
from runtime.isolation import Crashed, Overrun, isolated
from runtime.refusals import Refused
from translations import gettext as _


@contextmanager
def darkroom_refusals() -> Iterator[None]:
    """What is wrong with a file or a recipe is refused. A crash is the site's own failure, and is tried again."""
    try:
        yield
    except UnreadableScan as error:
        raise Refused(str(error)) from None
    except BadRecipe as error:
        raise Refused(error.sentence) from None
    except Crashed:
        raise
    except Overrun as overrun:
        reason = _("The file could not be developed: %(cause)s. Save it again as a plain TIFF or JPEG.")
        raise Refused(reason % {"cause": overrun}) from None


@darkroom_refusals()
def develop(image: Image) -> None:
    """Make a latent image's renditions: from what `survey_and_develop` has kept of its scan, if anything."""
    if image.state != Image.State.LATENT:
        return
    layers = list(image.layers.select_related("scan"))
    with negatives_of(layers) as negatives:
        if not image.blend and (kept := readings.of(layers[0].scan_id)):
            rendered = isolated(new_scans.develop_again, negatives[0].path, negatives[0].recipe, kept)
            readings.forget(layers[0].scan_id)
        else:
            rendered = isolated(operations.render, negatives, Blend(image.blend) if image.blend else None)
    _store(image, layers, rendered)
    with transaction.atomic():
        found = {name: getattr(image, name) for name in ("state", "size", "width", "height", "likeness")}
        latent = Image.objects.filter(pk=image.pk, state=Image.State.LATENT)
        if latent.update(**found, likeness_version=likeness.VERSION):
            Layer.objects.bulk_update(layers, ["recipe"])
    if not Image.objects.filter(pk=image.pk, state=Image.State.DEVELOPED).exists():  # taken down or swept meanwhile
        renditions.delete(image.folder)


@darkroom_refusals()
def develop_new(scan: Scan, path: Path, recipes: Sequence[Recipe]) -> list[Layer]:
    """Store the renditions of a new scan's frames. Their rows are unsaved, for `record`."""
    return _store_new(scan, (isolated(operations.render, [operations.Layer(path, recipe)]) for recipe in recipes))


@darkroom_refusals()
def survey_and_develop(
    scan: Scan, path: Path, kind: Kind | None = None, *, on_a_roll: bool = False
) -> tuple[Survey, list[Layer]]:
    """Read a new scan once. Gives its survey, and its frames as judged alone, as `develop_new` does.

    To give a frame its roll's balance later, make a latent image with that recipe and `develop` it. If the scan was
    said to be on a roll, and is slow to decode, that does not decode it again.
    """
    with readings.keeping(scan.pk) if on_a_roll else nullcontext() as keep_at:
        developed = isolated(new_scans.develop_scan, path, kind, keep_at)
    return developed.survey, _store_new(scan, developed.frames)


def record(layers: Sequence[Layer]) -> None:
    """Call it in the transaction that points at these images, or the sweep would take them."""
    Scan.objects.bulk_create({layer.scan for layer in layers})
    Frame.objects.bulk_create(layer.image.frame for layer in layers if layer.image.frame.pk is None)
    Image.objects.bulk_create(layer.image for layer in layers)
    Layer.objects.bulk_create(layers)


@contextmanager
def proof_of(scan: Scan) -> Iterator[Path]:
    if not scan.proof_size:
        with files.on_disk(scan.original) as original:
            proof = isolated(operations.make_proof, original, _has_old_reading(scan))
        files.write(scan.proof, proof)
        scan.proof_size = len(proof)
        Scan.objects.filter(pk=scan.pk).update(proof_size=scan.proof_size)
    with files.on_disk(scan.proof) as path:
        yield path


@contextmanager
def negatives_of(layers: Sequence[Layer], *, proofs: bool = False) -> Iterator[list[operations.Layer]]:
    with ExitStack() as stack:
        yield [
            operations.Layer(
                stack.enter_context(proof_of(layer.scan) if proofs else files.on_disk(layer.scan.original)),
                layer.read_recipe(),
                Placement.from_json(layer.placement),
            )
            for layer in layers
        ]


def automatic_recipe(scan: Scan, present: Recipe) -> Recipe:
    """What the darkroom proposes for this kind. On a strip, that is for the frame where the present recipe looks."""
    with proof_of(scan) as proof:
        frames = isolated(operations.examine, proof, present.kind).frames
    if len(frames) == 1 and scan.layers.filter(image__blend="").values("image__frame").distinct().count() > 1:
        frames = (Recipe(frames[0].kind, crop=present.crop, straighten=present.straighten),)  # a strip cut by hand
    return replace(nearest_frame(frames, present), old_reading=_has_old_reading(scan))


def _has_old_reading(scan: Scan) -> bool:
    """A scan is always read one way, or what is measured on its proof would not fit its original."""
    return any(layer.read_recipe().old_reading for layer in scan.layers.all())


def _store_new(scan: Scan, frames: Iterable[operations.Rendered]) -> list[Layer]:
    layers = []
    for number, rendered in enumerate(frames):
        # Beside the scan, so that a repeat writes over the files of an attempt that was cut short.
        image = Image(frame=Frame(), owner_id=scan.owner_id, folder=f"{scan.folder}/{number}")
        layers.append(Layer(image=image, scan=scan))
        _store(image, layers[-1:], rendered)
    return layers


def _store(image: Image, layers: Sequence[Layer], rendered: operations.Rendered) -> None:
    for size, content in rendered.files.items():
        files.write(image.file(size), content)
    for layer, recipe in zip(layers, rendered.recipes, strict=True):
        layer.recipe = recipe.to_json()
    image.state, image.size = Image.State.DEVELOPED, sum(map(len, rendered.files.values()))
    image.width, image.height = rendered.width, rendered.height
    image.likeness, image.likeness_version = rendered.likeness, likeness.VERSION
