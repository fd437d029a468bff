"""A picture's standing and its film index."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from curation import events, film_index
from curation.actions.bookkeeping import live_group, lock, log
from curation.actions.films import film_named
from curation.actions.rolls import move_to_roll, note_film
from curation.models import Call, Film, Membership, Picture, PictureFilm, Role, Standing
from darkroom.recipe import MOST_LAYERS
from images.models import Layer
from members.notifications import notify
from runtime.events import Event
from runtime.live import announce
from runtime.refusals import Refused


@transaction.atomic
def correct_index(editor: Membership, corrections: Mapping[Picture, Mapping[str, Any]]) -> None:
    """Each correction has any of `film_index.DETAILS`, and under "films" a film's name by `PictureFilm`."""
    call = lock(editor.call, while_printing=True)
    for picture, changes in corrections.items():
        require_status(picture, *set(Picture.Status) - {Picture.Status.TAKEN_DOWN})
        if "roll" in changes:
            move_to_roll(Picture.objects.get(pk=picture.pk), changes["roll"])
        for line, name in changes.get("films", {}).items():
            _change_film(line, film_named(call, name))
        if details := {name: changes[name] for name in film_index.STORED if name in changes}:
            Picture.objects.filter(pk=picture.pk).update(**details)
    # A count and no codes: the log must not show which pictures were not the organiser's own.
    if count := sum(picture.photographer_id != editor.pk for picture in corrections):
        log(editor, events.FILM_INDEX_CORRECTED(count=count))


@transaction.atomic
def withdraw(picture: Picture) -> None:
    if _move(picture, Picture.Status.SUBMITTED, Picture.Status.WITHDRAWN):
        tell_of_withdrawal(picture.photographer, 1)


def withdraw_all(photographer: Membership) -> None:
    withdraw_several(photographer, photographer.pictures.submitted().select_related("call"))


@transaction.atomic
def withdraw_several(photographer: Membership, pictures: Iterable[Picture]) -> None:
    count = sum(_move(picture, Picture.Status.SUBMITTED, Picture.Status.WITHDRAWN) for picture in pictures)
    tell_of_withdrawal(photographer, count)


def tell_of_withdrawal(photographer: Membership, count: int) -> None:
    """Only in the print stage, when names are no secret and the organisers take the selection for settled."""
    if count and (call := Call.objects.get(pk=photographer.call_id)).is_printing:
        news = events.PICTURES_WITHDRAWN(name=photographer, count=count, call=call)
        organisers = call.memberships.active().filter(role=Role.ORGANISER).exclude(pk=photographer.pk)
        notify([each.user for each in organisers.select_related("user")], news, reverse("finalise", args=[call.slug]))


def restore(picture: Picture) -> None:
    """It was in by the deadline, so it may come back after it, with its votes."""
    _move(picture, Picture.Status.WITHDRAWN, Picture.Status.SUBMITTED)


@transaction.atomic
def disqualify(curator: Membership, picture: Picture, reason: str) -> None:
    if _move(picture, Picture.Status.SUBMITTED, Picture.Status.DISQUALIFIED, disqualified_because=reason):
        log(curator, events.PICTURE_DISQUALIFIED(code=picture.code))
        _tell_photographer(curator, picture, events.YOUR_PICTURE_DISQUALIFIED)


@transaction.atomic
def readmit(curator: Membership, picture: Picture) -> None:
    if _move(picture, Picture.Status.DISQUALIFIED, Picture.Status.SUBMITTED, disqualified_because=""):
        log(curator, events.PICTURE_READMITTED(code=picture.code))
        _tell_photographer(curator, picture, events.YOUR_PICTURE_READMITTED)


def require_status(picture: Picture, *allowed: Picture.Status) -> None:
    if picture.status not in allowed:
        reasons = {
            Picture.Status.SUBMITTED: _("This picture is submitted."),
            Picture.Status.WITHDRAWN: _("This picture is withdrawn."),
            Picture.Status.DISQUALIFIED: _("This picture is disqualified."),
            Picture.Status.TAKEN_DOWN: _("This picture is taken down."),
        }
        raise Refused(reasons[Picture.Status(picture.status)])


def _change_film(line: PictureFilm, film: Film) -> None:
    """For every picture of the same scan. A speed that was only the old film's own gives way to the new film's."""
    picture = Picture.objects.get(pk=line.picture_id)
    negative = picture.print.negative if hasattr(picture, "print") else picture.image
    layers = Layer.objects.filter(scan__in=negative.layers.filter(position=line.position).values("scan"))
    same = Q(pk=line.pk)
    for position in range(MOST_LAYERS):
        images = layers.filter(position=position).values("image")
        same |= Q(position=position) & (Q(picture__image__in=images) | Q(picture__print__negative__in=images))
    lines = PictureFilm.objects.filter(same, picture__call=picture.call_id)
    lines.update(film=film)
    if film.speed:
        unpushed = Picture.objects.filter(pk__in=lines.values("picture"), image__blend="", speed=line.film.speed)
        unpushed.update(speed=film.speed)
    note_film(picture)


def _tell_photographer(curator: Membership, picture: Picture, event: Event) -> None:
    if picture.photographer != curator and picture.photographer.standing == Standing.ACTIVE:
        notify([picture.photographer.user], event(call=picture.call), reverse("curation:picture", args=[picture.pk]))


@transaction.atomic
def _move(picture: Picture, before: Picture.Status, after: Picture.Status, **details: str) -> bool:
    """Returns False if it is there already, as after a double click."""
    call = lock(picture.call, while_printing=Picture.Status.WITHDRAWN in {before, after})  # a photographer's right
    picture.refresh_from_db(fields=["status"])
    if picture.status == after:
        return False
    require_status(picture, before)
    if after == Picture.Status.SUBMITTED and not hasattr(picture, "carried"):
        picture.require_place(call)
    Picture.objects.filter(pk=picture.pk).update(status=after, **details)
    announce(live_group(picture.call_id))
    return True
