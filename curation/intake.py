"""Turns a finished upload into a scan and its pictures. It runs in a job, and is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID, uuid5

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from curation import chunks, disk_room, film_index
from curation.actions.bookkeeping import live_group, lock
from curation.actions.films import film_named
from curation.developing import mark_changed, nearest_frame, store_renditions
from curation.models import Call, Layer, Membership, Picture, Print, Scan, Upload
from darkroom import operations
from darkroom.errors import UnreadableScan
from darkroom.recipe import Kind, Recipe
from films import catalogue
from members.notifications import notify
from runtime import files
from runtime.isolation import Crashed, Overrun, isolated
from runtime.jobs import durable
from runtime.live import announce
from runtime.refusals import Refused

NOTICE_DELAY = timedelta(minutes=2)  # one notification serves a whole roll


class _OwnDouble(Refused):
    """Nothing is missing from the call, so it needs no notification."""


def develop(upload: Upload) -> None:
    disk_room.wait_for(disk_room.to_develop(upload.size))
    try:
        with _assembled(upload) as (path, scan):
            if not upload.replaces:
                _refuse_a_double(scan)
            found = isolated(operations.examine, path, Kind(upload.kind) if upload.kind else None)
            recipes = () if upload.replaces else found.frames
            frames = [isolated(operations.render, [operations.Layer(path, recipe)]) for recipe in recipes]
            files.store(scan.original, path)
        # The ids follow from the upload's, so that a repeat writes over the files of an attempt that was cut short.
        pictures = [Picture(pk=uuid5(upload.pk, str(number))) for number in range(len(frames))]
        for picture, rendered in zip(pictures, frames, strict=True):
            store_renditions(picture, picture.revision, rendered)
        _record(upload, scan, found, pictures)
    except _OwnDouble as refusal:
        refuse(upload.pk, str(refusal))
    except (UnreadableScan, Refused) as refusal:
        refuse(upload.pk, str(refusal))
        tell_of_refusal(upload.pk)
    except Crashed:
        raise
    except Overrun as overrun:
        reason = _("The file could not be developed: %(cause)s. Save it again as a plain TIFF or JPEG.")
        refuse(upload.pk, reason % {"cause": overrun})
        tell_of_refusal(upload.pk)
    files.delete_folder(upload.folder)


def refuse(upload_id: UUID | str, reason: str) -> None:
    unfinished = Upload.objects.filter(pk=upload_id, state__in=[Upload.State.RECEIVING, Upload.State.DEVELOPING])
    if unfinished.update(state=Upload.State.REFUSED, reason=reason):
        files.delete_folder(Upload(pk=upload_id).folder)
        files.delete_folder(Scan(pk=upload_id).folder)


def tell_of_refusal(upload_id: UUID | str) -> None:
    """Its uploader may have left the page, believing that the picture is in."""
    if upload := Upload.objects.filter(pk=upload_id).first():
        _tell_of_refusals.debounce(NOTICE_DELAY, upload.uploader_id)


@durable("curation.tell_of_refusals")
@transaction.atomic
def _tell_of_refusals(uploader_id: int) -> None:
    unseen = Upload.objects.filter(uploader=uploader_id, state=Upload.State.REFUSED)  # dismissing one deletes it
    if upload := unseen.select_related("uploader__user", "uploader__call").last():
        call = upload.uploader.call
        text = _("Not all of your scans for “%(call)s” could be used. See which, and why.") % {"call": call}
        notify([upload.uploader.user], text, reverse("curation:my-pictures", args=[call.slug]))


@durable("curation.tell_of_uploads_for")
def _tell_of_uploads_for(photographer_id: int) -> None:
    if member := Membership.objects.select_related("user", "call").filter(pk=photographer_id).first():
        text = _("An organiser has uploaded scans in your name to “%(call)s”. See them among your pictures.")
        notify([member.user], text % {"call": member.call}, reverse("curation:my-pictures", args=[member.call.slug]))


@contextmanager
def _assembled(upload: Upload) -> Iterator[tuple[Path, Scan]]:
    with TemporaryDirectory(prefix="photocracy-") as folder:
        path = Path(folder) / "scan"
        scan = Scan(pk=upload.pk, photographer=upload.photographer, file_name=upload.file_name, size=upload.size)
        scan.sha256, scan.uploaded_at = chunks.assemble(upload, path), upload.begun_at
        yield path, scan


def _refuse_a_double(scan: Scan) -> None:
    same = Picture.objects.filter(call=scan.photographer.call_id, layers__scan__sha256=scan.sha256)
    own = same.filter(photographer=scan.photographer)
    if own.exclude(status=Picture.Status.WITHDRAWN).exists():
        raise _OwnDouble(_("You have already submitted this very file."))
    if own.exists():
        raise Refused(_("You submitted this very file and withdrew it. Restore that picture instead."))
    if same.exclude(status=Picture.Status.WITHDRAWN).exists():
        raise Refused(_("Another member has already submitted this very file."))


@transaction.atomic
def _record(upload: Upload, scan: Scan, found: operations.Examination, pictures: list[Picture]) -> None:
    call = lock(upload.photographer.call, while_printing=upload.replaces is not None)
    if not Upload.objects.filter(pk=upload.pk, state=Upload.State.DEVELOPING).update(state=Upload.State.DONE):
        return
    if not (upload.replaces and len(found.frames) > 1):  # a strip's better scan serves each of its frames
        _refuse_a_double(scan)  # again, since its twin may have been developed at the same time
    if upload.replaces:
        if upload.is_print:
            _set_the_negative_aside(upload.replaces)
        _swap_scan(upload.replaces, scan, found)
    else:
        _add_pictures(call, scan, film_index.filled_in(upload.index, found.tags), found, pictures)
    if upload.photographer_id != upload.uploader_id:
        _tell_of_uploads_for.debounce(NOTICE_DELAY, upload.photographer_id)
    announce(live_group(call.pk))


def _add_pictures(
    call: Call, scan: Scan, index: film_index.Index, found: operations.Examination, pictures: list[Picture]
) -> None:
    scan.film = film_named(call, index["film"] or catalogue.UNKNOWN.name)
    scan.save(force_insert=True)
    for picture, recipe in zip(pictures, found.frames, strict=True):
        for name in film_index.DETAILS:
            setattr(picture, name, index[name])
        picture.call, picture.photographer, picture.submitted_at = call, scan.photographer, scan.uploaded_at
        picture.speed = picture.speed or scan.film.speed
        picture.save(force_insert=True)
        Layer.objects.create(picture=picture, scan=scan, recipe=recipe.to_json())


def _set_the_negative_aside(picture: Picture) -> None:
    layer = picture.layers.select_related("picture").get(position=0)
    before = {"negative": layer.scan, "recipe": layer.recipe, "blend": layer.picture.blend}
    Print.objects.get_or_create(picture=picture, defaults=before)  # a second print replaces only the first
    Picture.objects.filter(pk=picture.pk).update(blend="", framing={})


def _swap_scan(picture: Picture, scan: Scan, found: operations.Examination) -> None:
    layer = picture.layers.get(position=0)
    scan.film, recipe = layer.scan.film, nearest_frame(found.frames, Recipe.from_json(layer.recipe))
    scan.save(force_insert=True)
    scan.former_films.set(layer.scan.former_films.all())
    picture.layers.filter(position=0).update(scan=scan, recipe=recipe.to_json(), needs_examining=False)
    mark_changed(picture)
