"""How frames and pictures are developed. Each change is stored at once, as a new image, and a job develops that.

The darkroom measures before the locks are taken, so an action then checks that its image is still the latest.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation import editables, standing_votes
from curation.actions.bookkeeping import lock
from curation.actions.pictures import require_status
from curation.developing import lock_frames, lock_picture, move_on, require_shown, show_when_developed
from curation.editables import Editable, latest_image, photographer_of
from curation.models import Picture, PictureFilm
from darkroom import likeness, looks
from darkroom.recipe import Blend, Kind, Placement, Recipe
from images import editing, measuring, sweeping
from images.disk_room import RENDITION_BYTES
from images.models import Frame, Image
from images.quota import require_room, room_left
from runtime.refusals import Refused

REUSABLE = (Picture.Status.SUBMITTED, Picture.Status.WITHDRAWN)  # as the source of a new picture

Edited = TypeVar("Edited", bound=Editable)


@transaction.atomic
def give_image(frame: Frame, image: Image) -> None:
    """Move a frame to a new image, with its pictures in calls that are not final. A latent image gets developed."""
    lock_frames([frame.pk])
    frame = _as_it_is(frame)
    move_on(photographer_of(frame), latest_image(frame), image)


def set_recipe(editable: Editable, recipe: Recipe, *, shown: str | None = None) -> None:
    editable = _as_it_is(editable)
    before = measuring.settle(latest_image(editable))
    require_shown(before, shown)
    standing_votes.require_same_frame(photographer_of(editable), before, recipe)
    recipe = measuring.balanced(before, recipe)
    with transaction.atomic():
        [editable] = _to_edit([editable])
        require_shown(latest_image(editable), str(before.pk))
        if recipe != recipe_of(editable):
            _store(editable, recipe)
        elif editable.developing_error:
            move_on(photographer_of(editable), before, before)


@transaction.atomic
def copy_look(source: Editable) -> list[Image]:
    """To the frames of its roll that are of its kind. Returns their new images, for `undo_all`."""
    roll = _to_edit(editables.roll_of(_as_it_is(source)))
    source = next(each for each in roll if each == source)
    look, made = recipe_of(source), []
    for other in roll:
        present = recipe_of(other)
        # Black-and-white film that was scanned as a positive is of the same kind as a slide.
        in_colour = look.kind == Kind.BW_NEGATIVE or _is_grey(source) or not _is_grey(other)
        if (recipe := looks.with_look(present, look, in_colour=in_colour)) != present:
            made.append(_store(other, recipe, is_measured=recipe.is_measured_like(present)))
    return made


@transaction.atomic
def set_kind(chosen: Sequence[Editable], kind: Kind) -> None:
    for editable in _to_edit(chosen):
        if (present := recipe_of(editable)).kind != kind:
            _store(editable, replace(present, kind=kind), is_measured=False)


def undo(editable: Editable, image_id: str) -> None:
    """Take back the change that made this image. Asking twice takes back no more."""
    image = latest_image(editable := _as_it_is(editable))
    if str(image.pk) == image_id and image.previous:
        standing_votes.require_same_photograph(photographer_of(editable), image, image.previous)
        undo_all([editable], [image_id])


@transaction.atomic
def undo_all(chosen: Sequence[Editable], image_ids: Sequence[str]) -> int:
    """Take back the changes that made these images, except where they have been built on. Returns how many."""
    undone = 0
    for editable in _locked(chosen):
        if str((image := latest_image(editable)).pk) in image_ids and image.previous:
            move_on(photographer_of(editable), image, image.previous)
            undone += 1
    sweeping.sweep.enqueue()
    return undone


def add_frame(editable: Editable, recipe: Recipe) -> Editable:
    """Another frame from the same scan, as from a strip. Beside a picture, it is submitted too."""
    recipe = measuring.balanced(latest_image(_as_it_is(editable)), recipe)
    with transaction.atomic():
        [source] = _as_sources([editable]) if isinstance(editable, Picture) else _to_edit([editable])
        image = editing.another_frame(latest_image(source), photographer_of(source), recipe)
        if isinstance(source, Picture):
            return _submit(image, [source], kept=("speed", "format", "camera"))
        show_when_developed(image)
        return image.frame


def combine(pictures: Sequence[Picture], blend: Blend, placements: Sequence[Placement]) -> Picture:
    """A new picture from two or three. It follows their edits, and they can be withdrawn without harm to it."""
    for picture in pictures:
        measuring.settle(_as_it_is(picture).latest_image)
    with transaction.atomic():
        pictures = _as_sources(pictures)
        images = [picture.latest_image for picture in pictures]
        image = editing.combination(images, pictures[0].photographer.user, blend, placements)
        return _submit(image, pictures, kept=("format", "camera"))


@transaction.atomic
def recombine(
    picture: Picture, blend: Blend, placements: Sequence[Placement], order: Sequence[int], shown: str | None = None
) -> None:
    [picture] = _to_edit([picture])
    before, photographer = picture.latest_image, picture.photographer.user
    require_shown(before, shown)
    if not before.blend:
        raise Refused(_("A print has taken this combination's place. Go back to the negatives first."))
    move_on(photographer, before, editing.with_placements(before, photographer, blend, placements, order))


def recipe_of(editable: Editable) -> Recipe:
    return editing.only_layer(latest_image(editable)).read_recipe()


def _as_it_is(editable: Edited) -> Edited:
    found = type(editable).objects.exclude(image=None).filter(pk=str(editable.pk)).first()
    if found is None:
        raise Refused(_("That is no longer there. Reload the page."))
    return cast(Edited, found)


def _locked(chosen: Sequence[Edited]) -> list[Edited]:
    lock_frames(latest_image(each).frame_id for each in chosen)
    return [cast(Edited, lock_picture(each)) if isinstance(each, Picture) else _as_it_is(each) for each in chosen]


def _to_edit(chosen: Sequence[Edited]) -> list[Edited]:
    locked = _locked(chosen)
    require_room(RENDITION_BYTES, room_left(photographer_of(locked[0])))
    return locked


def _store(editable: Editable, recipe: Recipe, *, is_measured: bool = True) -> Image:
    before, photographer = latest_image(editable), photographer_of(editable)
    is_measured = is_measured and not editing.only_layer(before).needs_framing
    image = editing.with_recipe(before, photographer, recipe, is_measured=is_measured)
    move_on(photographer, before, image)
    return image


def _is_grey(editable: Editable) -> bool:
    return editable.image is not None and likeness.is_grey(bytes(editable.image.likeness))


def _as_sources(pictures: Sequence[Picture]) -> list[Picture]:
    pictures = _to_edit(pictures)
    if not lock(pictures[0].call).takes_pictures:
        raise Refused(_("The deadline has passed, so this call takes no new pictures."))
    for picture in pictures:
        require_status(picture, *REUSABLE)
    return pictures


def _submit(image: Image, sources: Sequence[Picture], kept: Iterable[str]) -> Picture:
    details = {name: getattr(sources[0], name) for name in ("call", "photographer", *kept)}
    picture = Picture.objects.create(image=image, next_image=image, submitted_at=timezone.now(), **details)
    for position, source in enumerate(sources):
        PictureFilm.objects.create(picture=picture, position=position, film=source.films[0])
    show_when_developed(image)
    return picture
