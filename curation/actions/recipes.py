"""How pictures are developed. Each change is stored at once, and a job makes the renditions."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation import film_index
from curation.actions.bookkeeping import lock
from curation.actions.pictures import require_status
from curation.developing import mark_changed
from curation.models import Layer, Picture, Print
from darkroom.recipe import Blend, Kind, Placement, Recipe
from runtime import files
from runtime.refusals import Refused

REUSABLE = (Picture.Status.SUBMITTED, Picture.Status.WITHDRAWN)  # as the source of a new picture


@transaction.atomic
def set_recipe(picture: Picture, recipe: Recipe, *, share_look_with: Iterable[Picture] = ()) -> None:
    lock(picture.call, while_printing=True)
    _store(only_layer(picture), recipe)
    for other in share_look_with:
        layer = only_layer(other)
        present = Recipe.from_json(layer.recipe)
        _store(layer, present.with_look_of(recipe), examine=present.kind != recipe.kind)


@transaction.atomic
def set_kind(pictures: Sequence[Picture], kind: Kind) -> None:
    for picture in pictures:
        lock(picture.call, while_printing=True)
        layer = only_layer(picture)
        present = Recipe.from_json(layer.recipe)
        if present.kind != kind:
            _store(layer, Recipe(kind, present.turns, present.mirror, present.straighten, present.crop), examine=True)


@transaction.atomic
def add_frame(picture: Picture, recipe: Recipe) -> Picture:
    """Another picture from the same scan, as from a strip."""
    added = _branch(picture, frame="", title="", description="")
    Layer.objects.create(picture=added, scan=only_layer(picture).scan, recipe=recipe.to_json())
    return added


@transaction.atomic
def combine(pictures: Sequence[Picture], blend: Blend, placements: Sequence[Placement]) -> Picture:
    """A new picture from two or three. They stay as they are, and can be withdrawn without harm to it."""
    combined = _branch(pictures[0], blend=blend, speed=None, roll="", frame="", title="", description="")
    for position, (picture, placement) in enumerate(zip(pictures, placements, strict=True)):
        source = only_layer(picture)
        Layer.objects.create(
            picture=combined, position=position, scan=source.scan, recipe=source.recipe, placement=placement.to_json()
        )
    return combined


@transaction.atomic
def recombine(picture: Picture, blend: Blend, placements: Sequence[Placement]) -> None:
    lock(picture.call, while_printing=True)
    if Print.objects.filter(picture=picture).exists():
        raise Refused(_("A print has taken this combination's place. Go back to the negatives first."))
    Picture.objects.filter(pk=picture.pk).update(blend=blend)
    for position, placement in enumerate(placements):
        picture.layers.filter(position=position).update(placement=placement.to_json())
    mark_changed(picture)


def only_layer(picture: Picture) -> Layer:
    if picture.blend:
        raise Refused(_("This picture is combined from several negatives. Work on one of those instead."))
    return picture.layers.select_related("scan").get(position=0)


def _store(layer: Layer, recipe: Recipe, *, examine: bool = False) -> None:
    if recipe != Recipe.from_json(layer.recipe) or layer.picture.developing_error or layer.needs_examining:
        mark_changed(layer.picture)  # first, so that a job which is finishing cannot write the old recipe back
        Layer.objects.filter(pk=layer.pk).update(recipe=recipe.to_json(), needs_examining=examine)


def _branch(source: Picture, **details: object) -> Picture:
    """A new picture that borrows the source's renditions until its own are developed."""
    if not lock(source.call).takes_pictures:
        raise Refused(_("The deadline has passed, so this call takes no new pictures."))
    require_status(source, *REUSABLE)
    copied = ("call", "photographer", "width", "height", "likeness", *film_index.DETAILS)
    picture = Picture.objects.create(
        submitted_at=timezone.now(), **{name: getattr(source, name) for name in copied} | details
    )
    for size in Picture.SIZES:
        files.write(picture.file(size), files.read(source.file(size)))
    mark_changed(picture)
    return picture
