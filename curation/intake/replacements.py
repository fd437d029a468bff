"""A better scan, or the scan of a darkroom print, takes the place of a picture's image."""

from pathlib import Path

from django.db import transaction

from curation.developing import change_image, lock_picture
from curation.intake.arrivals import on_arrival, refuse_a_double
from curation.models import Picture, Print, Submission
from darkroom.recipe import Recipe
from darkroom.rescanning import carry_recipe
from images import developing, editing, sweeping, uploads
from images.models import Layer, Scan
from runtime.isolation import isolated
from runtime.refusals import Refused
from translations import gettext as _


@on_arrival("curation.take_better_scan")
def take_better_scan(submission: Submission, scan: Scan, path: Path) -> None:
    picture = _replaced(submission)
    before = editing.only_layer(picture.latest_image)
    with developing.proof_of(before.scan) as proof:
        rescanned = isolated(carry_recipe, proof, before.read_recipe(), path)
    if not (rescanned.is_same_photograph or submission.begun_at < picture.call.deadline):
        raise Refused(_("This seems to be another photograph. After the deadline, a scan must show the same frame."))
    [layer] = developing.develop_new(scan, path, [rescanned.recipe])
    with transaction.atomic():
        picture = lock_picture(picture)
        if picture.latest_image != before.image:  # it was edited meanwhile, and that edit is to be kept too
            take_better_scan.enqueue(str(submission.pk))
        elif uploads.finish(submission):
            if not rescanned.is_of_a_strip:  # whose better scan serves each of its frames
                refuse_a_double(submission, scan)
            layer.image.previous = before.image
            _replace(picture, layer)


@on_arrival("curation.take_print")
def take_print(submission: Submission, scan: Scan, path: Path) -> None:
    [layer] = developing.develop_new(scan, path, [Recipe()])
    with transaction.atomic():
        picture = lock_picture(_replaced(submission))
        if uploads.finish(submission):
            refuse_a_double(submission, scan)
            # A second print replaces only the first.
            Print.objects.get_or_create(picture=picture, defaults={"negative": picture.latest_image})
            Picture.objects.filter(pk=picture.pk).update(framing={})
            _replace(picture, layer)
            sweeping.sweep.enqueue()


def _replaced(submission: Submission) -> Picture:
    assert submission.replaces is not None
    return submission.replaces


def _replace(picture: Picture, layer: Layer) -> None:
    layer.image.frame = picture.image.frame
    developing.record([layer])
    change_image(picture, layer.image)
