"""How pictures are developed. Each change is stored at once, as a new image, and a job makes its renditions."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import lock
from curation.actions.pictures import require_status
from curation.developing import change_image, develop_next_image, lock_picture
from curation.models import Picture, PictureFilm
from darkroom.recipe import Blend, Kind, Placement, Recipe
from images import editing, sweeping
from images.disk_room import RENDITION_BYTES
from images.models import Image
from images.quota import require_room, room_left
from runtime.refusals import Refused

REUSABLE = (Picture.Status.SUBMITTED, Picture.Status.WITHDRAWN)  # as the source of a new picture


@transaction.atomic
def set_recipe(
    picture: Picture, recipe: Recipe, *, share_look_with: Iterable[Picture] = (), shown: str | None = None
) -> None:
    _store(_to_edit(picture, shown), recipe)
    for other in map(lock_picture, share_look_with):
        present = recipe_of(other)
        _store(other, present.with_look_of(recipe), find_frame=present.kind != recipe.kind)


@transaction.atomic
def set_kind(pictures: Sequence[Picture], kind: Kind) -> None:
    for picture in map(_to_edit, pictures):
        present = recipe_of(picture)
        if present.kind != kind:
            recipe = Recipe(kind, present.turns, present.mirror, present.straighten, present.crop)
            _store(picture, recipe, find_frame=True)


@transaction.atomic
def undo(picture: Picture, image_id: str) -> None:
    """Take back the change that made this image. Asking twice takes back no more."""
    picture = lock_picture(picture)
    if str(picture.latest_image.pk) == image_id and (previous := picture.latest_image.previous):
        change_image(picture, previous)
        sweeping.sweep.enqueue()


@transaction.atomic
def add_frame(picture: Picture, recipe: Recipe) -> Picture:
    """Another picture from the same scan, as from a strip."""
    picture = _as_source(picture)
    image = editing.another_frame(picture.latest_image, picture.photographer.user, recipe)
    return _submit(image, [picture], kept=("speed", "format", "camera"))


@transaction.atomic
def combine(pictures: Sequence[Picture], blend: Blend, placements: Sequence[Placement]) -> Picture:
    """A new picture from two or three. It follows their edits, and they can be withdrawn without harm to it."""
    pictures = [_as_source(picture) for picture in pictures]
    images = [picture.latest_image for picture in pictures]
    image = editing.combination(images, pictures[0].photographer.user, blend, placements)
    return _submit(image, pictures, kept=("format", "camera"))


@transaction.atomic
def recombine(picture: Picture, blend: Blend, placements: Sequence[Placement], shown: str | None = None) -> None:
    picture = _to_edit(picture, shown)
    if not picture.latest_image.blend:
        raise Refused(_("A print has taken this combination's place. Go back to the negatives first."))
    change_image(picture, editing.with_placements(picture.latest_image, picture.photographer.user, blend, placements))


def recipe_of(picture: Picture) -> Recipe:
    return editing.only_layer(picture.latest_image).read_recipe()


def _to_edit(picture: Picture, shown: str | None = None) -> Picture:
    picture = lock_picture(picture, shown)
    require_room(RENDITION_BYTES, room_left(picture.photographer.user))
    return picture


def _store(picture: Picture, recipe: Recipe, *, find_frame: bool = False) -> None:
    present = recipe_of(picture)
    if recipe.edited_from(present) != present or picture.next_image_id:
        image = editing.with_recipe(picture.latest_image, picture.photographer.user, recipe, find_frame=find_frame)
        change_image(picture, image)


def _as_source(picture: Picture) -> Picture:
    if not lock(picture.call).takes_pictures:
        raise Refused(_("The deadline has passed, so this call takes no new pictures."))
    picture = _to_edit(picture)
    require_status(picture, *REUSABLE)
    return picture


def _submit(image: Image, sources: Sequence[Picture], kept: Iterable[str]) -> Picture:
    details = {name: getattr(sources[0], name) for name in ("call", "photographer", *kept)}
    picture = Picture.objects.create(image=image, next_image=image, submitted_at=timezone.now(), **details)
    for position, source in enumerate(sources):
        PictureFilm.objects.create(picture=picture, position=position, film=source.films[0])
    develop_next_image.enqueue(str(picture.pk))
    return picture
