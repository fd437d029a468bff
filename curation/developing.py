"""Keeps a picture's renditions in step with its layers. Originals never change, so this can always be done again."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import timedelta
from math import dist
from pathlib import Path

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import live_group
from curation.models import Layer, Lookalike, Picture, Scan
from darkroom import likeness, operations
from darkroom.errors import BadRecipe, UnreadableScan
from darkroom.recipe import Blend, Placement, Recipe
from runtime import files
from runtime.isolation import Overrun, isolated
from runtime.jobs import durable
from runtime.live import announce
from runtime.models import Lane
from runtime.refusals import Refused

LOOKALIKE_DELAY = timedelta(seconds=10)  # one search serves a whole roll


def mark_changed(picture: Picture) -> None:
    """Call it in the transaction that changes the picture's layers."""
    if picture.status == Picture.Status.TAKEN_DOWN:
        raise Refused(_("This picture has been taken down."))
    changed_at = picture.changed_at if picture.call.takes_pictures else timezone.now()
    Picture.objects.filter(pk=picture.pk).update(revision=F("revision") + 1, developing_error="", changed_at=changed_at)
    develop_again.enqueue(str(picture.pk))


def store_renditions(picture: Picture, revision: int, rendered: operations.Rendered) -> None:
    for size, content in rendered.files.items():
        files.write(f"{picture.folder_of(revision)}/{size}.webp", content)
    picture.width, picture.height, picture.likeness = rendered.width, rendered.height, rendered.likeness


@contextmanager
def proof_of(scan: Scan) -> Iterator[Path]:
    if not default_storage.exists(scan.proof):
        with files.on_disk(scan.original) as original:
            files.write(scan.proof, isolated(operations.make_proof, original))
    with files.on_disk(scan.proof) as path:
        yield path


@contextmanager
def for_the_darkroom(layers: Sequence[Layer], *, proofs: bool = False) -> Iterator[list[operations.Layer]]:
    with ExitStack() as stack:
        yield [
            operations.Layer(
                stack.enter_context(proof_of(layer.scan) if proofs else files.on_disk(layer.scan.original)),
                Recipe.from_json(layer.recipe),
                Placement.from_json(layer.placement),
            )
            for layer in layers
        ]


def automatic_recipe(scan: Scan, present: Recipe) -> Recipe:
    """What the darkroom proposes for this kind. On a strip, that is for the frame where the present recipe looks."""
    with proof_of(scan) as proof:
        frames = isolated(operations.examine, proof, present.kind).frames
    if len(frames) == 1 and scan.layers.filter(picture__blend="").count() > 1:
        return Recipe(frames[0].kind, crop=present.crop, straighten=present.straighten)  # a strip cut by hand
    return nearest_frame(frames, present)


def nearest_frame(frames: Sequence[Recipe], present: Recipe) -> Recipe:
    return min(frames, key=lambda frame: dist(_centre(frame), _centre(present)))


def _centre(recipe: Recipe) -> tuple[float, float]:
    left, top, width, height = recipe.crop or (0, 0, 1, 1)
    return left + width / 2, top + height / 2


def _report_failure(picture_id: str, cause: str = "") -> None:
    error = cause or _("The site could not develop it. Save the change again to have another try.")
    Picture.objects.filter(pk=picture_id, developed_revision__lt=F("revision")).update(developing_error=error)


@durable("curation.develop_again", lane=Lane.HEAVY, attempts=3, give_up=_report_failure)
def develop_again(picture_id: str) -> None:
    picture = Picture.objects.with_films().filter(pk=picture_id).first()
    if picture is None or picture.developed_revision == picture.revision:
        return
    layers = picture.shown_layers
    try:
        for layer in layers:
            if layer.needs_examining:
                _examine_again(layer)
        with for_the_darkroom(layers) as negatives:
            rendered = isolated(operations.render, negatives, Blend(picture.blend) if picture.blend else None)
    except (UnreadableScan, BadRecipe, Overrun) as error:
        _report_failure(picture_id, explain(error))
        return
    store_renditions(picture, picture.revision, rendered)
    if (unused := _show(picture, layers)) is not None:
        files.delete_folder(picture.folder_of(unused))
    find_lookalikes.debounce(LOOKALIKE_DELAY, picture.call_id)


def explain(error: UnreadableScan | BadRecipe | Overrun) -> str:
    if isinstance(error, Overrun):
        return _("The darkroom gave up: %(cause)s.") % {"cause": error}
    return error.sentence if isinstance(error, BadRecipe) else str(error)


def _examine_again(layer: Layer) -> None:
    present = Recipe.from_json(layer.recipe)
    proposed = automatic_recipe(layer.scan, present)
    layer.recipe = replace(present, crop=proposed.crop, straighten=proposed.straighten).to_json()
    layer.needs_examining = False


@transaction.atomic
def _show(developed: Picture, layers: list[Layer]) -> int | None:
    """Switch to the new renditions, unless they are out of date already. Returns the revision left unused."""
    now = Picture.objects.select_for_update(no_key=True).filter(pk=developed.pk).first()
    if now is None:  # its call has been deleted
        return developed.revision
    if now.developed_revision == developed.revision:
        return None
    if now.revision != developed.revision:
        return developed.revision
    developed.developed_revision, developed.developing_error = developed.revision, ""
    developed.save(update_fields=["developed_revision", "developing_error", "width", "height", "likeness"])
    Layer.objects.bulk_update(layers, ["recipe", "needs_examining"])
    announce(live_group(developed.call_id))
    return now.developed_revision


@durable("curation.find_lookalikes", lane=Lane.HEAVY)
def find_lookalikes(call_id: int) -> None:
    rows = list(Picture.objects.filter(call=call_id).exclude(likeness=b"").order_by("pk").values_list("pk", "likeness"))
    pairs = isolated(likeness.near_duplicates, [bytes(descriptor) for _pk, descriptor in rows]) if rows else []
    with transaction.atomic():
        Lookalike.objects.filter(picture__call=call_id).delete()
        found = (Lookalike(picture_id=rows[one][0], other_id=rows[other][0]) for one, other in pairs)
        Lookalike.objects.bulk_create(found, ignore_conflicts=True)
