"""From the contact sheet into the call, and out again."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from curation import film_index, sheets
from curation.actions import pictures
from curation.actions.bookkeeping import live_group, lock
from curation.actions.films import film_named
from curation.developing import LOOKALIKE_DELAY, find_lookalikes
from curation.models import Call, Membership, Picture, PictureFilm
from films import catalogue
from images.models import Frame
from runtime.live import announce
from runtime.refusals import Refused


@transaction.atomic
def choose(
    photographer: Membership, ticked: Collection[int], unticked: Collection[int], *, accepts_licence: bool = False
) -> None:
    """Submit some frames and withdraw others, all or nothing. One that is already as it should be is passed over."""
    call = lock(photographer.call, while_printing=True)
    photographer = call.memberships.get(pk=photographer.pk)
    own = photographer.pictures.select_related("call")
    pictures.withdraw_several(photographer, own.submitted().filter(image__frame__in=unticked))  # first, to make room
    for picture in own.filter(image__frame__in=ticked):
        pictures.restore(picture)
    if new := set(ticked) - set(own.values_list("image__frame", flat=True)):
        _require_licence(photographer, accepts_licence)
        list(Frame.objects.filter(pk__in=new).select_for_update(no_key=True).order_by("pk"))  # as an edit does
        frames = sheets.submittable(photographer).filter(pk__in=new).select_related("roll", "image")
        if len(frames) < len(new):
            raise Refused(_why_not(call))
        for frame in frames:
            _refuse_a_double(photographer, frame)
            submit(call, photographer, frame, timezone.now())


def submit(call: Call, photographer: Membership, frame: Frame, at: datetime) -> None:
    """Give it the call as `lock` returned it."""
    index = _index_of(frame)
    film = film_named(call, index["film"])
    details = {name: index[name] for name in film_index.STORED if index.get(name)}
    images = {name: getattr(frame, name) for name in ("image", "next_image", "developing_error")}
    picture = call.pictures.create(
        photographer=photographer, submitted_at=at, **images, **{"speed": film.speed} | details
    )
    PictureFilm.objects.create(picture=picture, film=film)
    find_lookalikes.debounce(LOOKALIKE_DELAY, call.pk)
    announce(live_group(call.pk))


def _index_of(frame: Frame) -> film_index.Index:
    """As it was last corrected in another call, or else as it came."""
    assert frame.roll is not None
    earlier = Picture.objects.filter(image__frame=frame, photographer__user=frame.roll.photographer_id)
    if picture := earlier.exclude(film_lines=None).with_films().order_by("submitted_at").last():
        return {name: getattr(picture, name) for name in film_index.STORED} | {"film": picture.films[0].name}
    return {"film": frame.roll.film or catalogue.UNKNOWN.name, **frame.index}


def _require_licence(photographer: Membership, is_accepted_now: bool) -> None:
    if not photographer.licence_accepted_at:
        if not is_accepted_now:
            raise Refused(_("Accept the licence to submit pictures."))
        Membership.objects.filter(pk=photographer.pk).update(licence_accepted_at=timezone.now())


def _refuse_a_double(photographer: Membership, frame: Frame) -> None:
    """The frames of one strip share their scan, and are no doubles of each other."""
    assert frame.image is not None
    scan = frame.image.layers.get().scan
    has_it = Q(image__layers__scan__sha256=scan.sha256) | Q(print__negative__layers__scan__sha256=scan.sha256)
    others = Picture.objects.exclude(image__frame__images__layers__scan=scan).exclude(status=Picture.Status.WITHDRAWN)
    if others.filter(has_it, call=photographer.call_id).exists():
        reason = _("The very file “%(name)s” is already in this call, so nothing was changed. Untick it.")
        raise Refused(reason % {"name": scan})


def _why_not(call: Call) -> str:
    if call.takes_pictures:
        return _("A ticked frame is no longer on your contact sheet, so nothing was changed. Look again.")
    return _("The deadline has passed for a ticked frame, so nothing was changed. An organiser can extend it.")
