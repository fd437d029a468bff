"""Moves a picture on to a new image, once that is developed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from curation.actions.bookkeeping import live_group, lock
from curation.models import Call, Picture, Print
from images import developing, editing, lookalikes, rolls
from images.models import Image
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
    if picture.image.is_blank:
        raise Refused(_("This picture has been taken down."))
    if shown not in {None, str(picture.latest_image.pk)}:
        raise Refused(_("This picture was changed while your page was open. Reload it to see how."))
    return picture


def change_image(picture: Picture, image: Image) -> None:
    """Give it a picture that `lock_picture` returned."""
    changed_at = picture.changed_at if picture.call.takes_pictures else timezone.now()
    Picture.objects.filter(pk=picture.pk).update(next_image=image, developing_error="", changed_at=changed_at)
    if image.is_developed:
        _show(picture, image)
    else:
        develop_next_image.enqueue(str(picture.pk))


def _report_failure(picture_id: str) -> None:
    error = _("The site could not develop it. Save the change again to have another try.")
    Picture.objects.filter(pk=picture_id).exclude(next_image=None).update(developing_error=error)


@durable("curation.develop_again", lane=Lane.HEAVY, attempts=3, give_up=_report_failure)
def develop_next_image(picture_id: str) -> None:
    if not (image := Image.objects.filter(pk__in=Picture.objects.filter(pk=picture_id).values("next_image")).first()):
        return
    waiting = Picture.objects.filter(pk=picture_id, next_image=image)  # unless it is edited again meanwhile
    try:
        developing.develop(image)
    except Refused as refusal:
        waiting.update(developing_error=str(refusal))
        return
    with transaction.atomic():
        call = Call.objects.select_for_update(no_key=True).filter(pk__in=waiting.values("call")).first()
        if call and (picture := waiting.first()):
            _show(picture, image)


@durable("curation.find_lookalikes", lane=Lane.HEAVY)
def find_lookalikes(call_id: int) -> None:
    lookalikes.find_among(images_of(call_id), Call(pk=call_id))


def images_of(call_id: int) -> QuerySet[Image]:
    return Image.objects.filter(pk__in=Picture.objects.filter(call=call_id).values("image"))


def _show(picture: Picture, image: Image) -> None:
    Picture.objects.filter(pk=picture.pk).update(image=image, next_image=None, developing_error="")
    if not Print.objects.filter(picture=picture).exists():
        rolls.follow_edit(picture.image, image)
        if not (image.blend or picture.call.is_final):
            _mend_combinations(picture, image)
    find_lookalikes.debounce(LOOKALIKE_DELAY, picture.call_id)
    announce(live_group(picture.call_id))


def _mend_combinations(source: Picture, mended: Image) -> None:
    frame, editor = mended.frame_id, source.photographer.user
    pictures = source.call.pictures.filter(Q(image__layers__source=frame) | Q(print__negative__layers__source=frame))
    for picture in pictures.exclude(image__state=Image.State.BLANK).distinct():
        if printed := Print.objects.filter(picture=picture).first():  # for when it goes back to the negatives
            printed.negative = editing.with_mended_source(printed.negative, editor, mended) or printed.negative
            printed.save()
        elif image := editing.with_mended_source(picture.latest_image, editor, mended):
            change_image(picture, image)
