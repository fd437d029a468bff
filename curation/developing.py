"""Moves pictures and frames on to a new image, once that is developed."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from curation.actions.bookkeeping import live_group, lock
from curation.models import Call, Picture, PictureFilm, Print
from darkroom.recipe import MOST_LAYERS
from images import developing, editing, lookalikes, measuring
from images.models import Frame, Image
from members.models import User
from runtime.jobs import durable
from runtime.live import announce
from runtime.models import Lane
from runtime.refusals import Refused
from translations import gettext as _

LOOKALIKE_DELAY = timedelta(seconds=10)  # one search serves a whole roll


def lock_picture(picture: Picture, shown: str | None = None) -> Picture:
    """As it is now, under its call's lock. `shown` is the id of the image that the person was looking at."""
    call = lock(picture.call, while_printing=True)
    picture = call.pictures.select_related("image__frame", "next_image", "photographer__user").get(pk=picture.pk)
    require_shown(picture.latest_image, shown)
    return picture


def lock_frames(frame_ids: Iterable[int]) -> None:
    """After the calls that have pictures of them, and always in one order."""
    frames = Frame.objects.filter(pk__in=list(frame_ids))
    calls = Call.objects.filter(pk__in=Picture.objects.filter(image__frame__in=frames).values("call"))
    for rows in (calls, frames):
        list(rows.select_for_update(no_key=True).order_by("pk"))


def require_shown(image: Image, shown: str | None) -> None:
    if image.is_blank:
        raise Refused(_("This picture has been taken down."))
    if shown not in {None, str(image.pk)}:
        raise Refused(_("This picture was changed while your page was open. Reload it to see how."))


def followers(photographer: User, image: Image) -> list[Picture]:
    """Their pictures that an edit of this image reaches: those that can still change, and show it or a print of it."""
    pictures = Picture.objects.filter(image__frame=image.frame_id, photographer__user=photographer)
    pictures = pictures.filter(_latest_is(image) | Q(print__negative=image)).select_related("call")
    return [picture for picture in pictures if not picture.call.is_final]


def move_on(photographer: User, before: Image, after: Image) -> None:
    """Whatever of theirs shows the one image gets the other. Call `lock_frames` first."""
    for picture in followers(photographer, before):
        if not Print.objects.filter(picture=picture, negative=before).update(negative=after):
            _await(picture, after)
    _own_frame(photographer, before).update(next_image=after, developing_error="")
    show_when_developed(after)


def change_image(picture: Picture, image: Image) -> None:
    """For one picture, as `lock_picture` returned it, and for its frame unless this is about a print."""
    if not Print.objects.filter(picture=picture).exists():
        _own_frame(picture.photographer.user, picture.latest_image).update(next_image=image, developing_error="")
    _await(picture, image)
    show_when_developed(image)


def show_when_developed(image: Image) -> None:
    if image.is_developed:
        _show(image)
    else:
        develop_image.enqueue(str(image.pk))


def _report_failure(image_id: str, reason: str = "") -> None:
    reason = reason or _("The site could not develop it. Save the change again to have another try.")
    for model in (Picture, Frame):
        model.objects.filter(next_image=UUID(image_id)).update(developing_error=reason)


@durable("curation.develop_image", lane=Lane.HEAVY, attempts=3, give_up=_report_failure)
def develop_image(image_id: str) -> None:
    if not any(model.objects.filter(next_image=UUID(image_id)).exists() for model in (Picture, Frame)):
        return  # it has been edited again meanwhile
    image = Image.objects.get(pk=image_id)
    try:
        developing.develop(image if image.is_blank else measuring.settle(image))
    except Refused as refusal:
        _report_failure(image_id, str(refusal))
        return
    with transaction.atomic():
        lock_frames([image.frame_id])
        _show(image)


@durable("curation.develop_again")
def develop_next_image(picture_id: str) -> None:
    """Release 0.1 queued its edits by picture."""
    for image in Image.objects.filter(pk__in=Picture.objects.filter(pk=picture_id).values("next_image")):
        develop_image.enqueue(str(image.pk))


@durable("curation.find_lookalikes", lane=Lane.HEAVY)
def find_lookalikes(call_id: int) -> None:
    lookalikes.find_among(images_of(call_id), Call(pk=call_id))


def images_of(call_id: int) -> QuerySet[Image]:
    return Image.objects.filter(pk__in=Picture.objects.filter(call=call_id).values("image"))


def _latest_is(image: Image) -> Q:
    return Q(next_image=image) | Q(next_image=None, image=image)


def _own_frame(photographer: User, image: Image) -> QuerySet[Frame]:
    return Frame.objects.filter(_latest_is(image), pk=image.frame_id, roll__in=photographer.rolls.all())


def _await(picture: Picture, image: Image) -> None:
    changed_at = picture.changed_at if picture.call.takes_pictures else timezone.now()
    Picture.objects.filter(pk=picture.pk).update(next_image=image, developing_error="", changed_at=changed_at)


def _show(image: Image) -> None:
    shown = {"image": image, "next_image": None, "developing_error": ""}
    Frame.objects.filter(next_image=image).update(**shown)
    for picture in Picture.objects.filter(next_image=image).select_related("call", "image", "photographer__user"):
        Picture.objects.filter(pk=picture.pk).update(**shown)
        if image.blend:
            _reorder_films(picture, image)
        elif not (picture.call.is_final or Print.objects.filter(picture=picture).exists()):
            _mend_combinations(picture, image)
        find_lookalikes.debounce(LOOKALIKE_DELAY, picture.call_id)
        announce(live_group(picture.call_id))


def _reorder_films(picture: Picture, image: Image) -> None:
    """A combination's films are listed as its layers are."""
    was, now = ([layer.source_id or layer.scan_id for layer in each.layers.all()] for each in (picture.image, image))
    if was != now and set(was) == set(now):
        lines, places = list(picture.film_lines.all()), dict(enumerate(now))
        for line in lines:
            place = next(place for place, source in places.items() if source == was[line.position])
            del places[place]
            line.position = place + MOST_LAYERS  # first out of each other's way, since a position is unique
        PictureFilm.objects.bulk_update(lines, ["position"])
        picture.film_lines.update(position=F("position") - MOST_LAYERS)


def _mend_combinations(source: Picture, mended: Image) -> None:
    frame, editor = mended.frame_id, source.photographer.user
    pictures = source.call.pictures.filter(Q(image__layers__source=frame) | Q(print__negative__layers__source=frame))
    for picture in pictures.exclude(image__state=Image.State.BLANK).distinct():
        if printed := Print.objects.filter(picture=picture).first():  # for when it goes back to the negatives
            printed.negative = editing.with_mended_source(printed.negative, editor, mended) or printed.negative
            printed.save()
        elif image := editing.with_mended_source(picture.latest_image, editor, mended):
            change_image(picture, image)
