"""A scan becomes a picture for each of its frames."""

from pathlib import Path

from django.db import transaction

from curation import film_index
from curation.actions.bookkeeping import live_group, lock
from curation.actions.films import film_named
from curation.actions.rolls import roll_named
from curation.developing import LOOKALIKE_DELAY, find_lookalikes
from curation.intake.arrivals import on_arrival, refuse_a_double
from curation.models import PictureFilm, Submission
from darkroom import operations
from darkroom.recipe import Kind
from films import catalogue
from images import developing, rolls, uploads
from images.models import Layer, Scan
from runtime.isolation import isolated
from runtime.live import announce


@on_arrival("curation.develop_upload")
def add_pictures(submission: Submission, scan: Scan, path: Path) -> None:
    refuse_a_double(submission, scan)
    found = isolated(operations.examine, path, Kind(submission.kind) if submission.kind else None)
    layers = developing.develop_new(scan, path, found.frames)
    _record(submission, layers, film_index.filled_in(submission.index, found.tags))


@transaction.atomic
def _record(submission: Submission, layers: list[Layer], index: film_index.Index) -> None:
    call, photographer = lock(submission.photographer.call), submission.photographer
    if not uploads.finish(submission):
        return
    refuse_a_double(submission, layers[0].scan)  # again, since its twin may have been developed at the same time
    film = film_named(call, index["film"] or catalogue.UNKNOWN.name)
    roll = roll_named(photographer, index["roll"], submission.begun_at, film)
    details = {name: index[name] for name in film_index.STORED} | {"speed": index["speed"] or film.speed}
    for layer in layers:
        layer.image.frame.added_at, layer.image.frame.place = submission.begun_at, submission.place
    developing.record(layers)
    for layer in layers:
        rolls.put_on(roll, layer.image)
        picture = call.pictures.create(
            photographer=photographer, image=layer.image, submitted_at=submission.begun_at, **details
        )
        PictureFilm.objects.create(picture=picture, film=film)
    find_lookalikes.debounce(LOOKALIKE_DELAY, call.pk)
    announce(live_group(call.pk))
