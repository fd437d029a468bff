"""A scan's frames land on their photographer's contact sheet. Some go straight on into the call."""

from pathlib import Path

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from curation import events, film_index, judging, reminders, sheets
from curation.actions import keepers
from curation.actions.bookkeeping import lock
from curation.actions.films import film_named
from curation.actions.rolls import roll_named
from curation.intake.arrivals import NOTICE_DELAY, OwnDouble, on_arrival, refuse_a_double
from curation.models import Call, Membership, Submission
from darkroom.recipe import Kind
from darkroom.rolls import Survey
from films import catalogue
from images import developing, rolls, uploads
from images.models import Frame, Layer, Roll, Scan, StoredSurvey
from members.models import User
from members.notifications import notify
from runtime.jobs import durable
from runtime.refusals import Refused
from translations import gettext as _


@on_arrival("curation.develop_upload")
def add_pictures(submission: Submission, scan: Scan, path: Path) -> None:
    _refuse_a_double(submission, scan)
    kind = Kind(submission.kind) if submission.kind else None
    on_a_roll = submission.goes_in != Submission.GoesIn.IF_SINGLE
    _record(submission, *developing.survey_and_develop(scan, path, kind, on_a_roll=on_a_roll))


@transaction.atomic
def _record(submission: Submission, survey: Survey, layers: list[Layer]) -> None:
    call, scan = lock(submission.photographer.call), layers[0].scan
    if not uploads.finish(submission):
        return
    _refuse_a_double(submission, scan)  # again, since its twin may have been developed at the same time
    roll = _put_on_a_roll(call, submission, layers, film_index.filled_in(submission.index, survey.tags))
    StoredSurvey.objects.create(scan=scan, data=survey.to_bytes())
    frames = list(roll.frames.filter(image__layers__scan=scan))
    is_single = submission.goes_in == Submission.GoesIn.IF_SINGLE and len(frames) == 1
    if is_single or submission.goes_in == Submission.GoesIn.AT_ONCE:
        _submit(call, submission, frames)
    else:
        reminders.schedule(call)
    if survey.given != Kind.POSITIVE and (survey.alone.is_unsure or roll.frames.count() > len(frames)):
        judging.judge_again(roll)


def _put_on_a_roll(call: Call, submission: Submission, layers: list[Layer], index: film_index.Index) -> Roll:
    film = film_named(call, index["film"] or catalogue.UNKNOWN.name)
    roll = roll_named(submission.photographer, index["roll"], submission.begun_at, film)
    submission.photographer.rolls.add(roll)
    own = {name: index[name] for name in film_index.STORED if index[name]}
    for layer in layers:
        layer.image.is_automatic = True
        layer.image.frame = Frame(
            added_at=submission.begun_at,
            place=submission.place,
            developed_at=timezone.now(),
            index=own if film.name == roll.film else own | {"film": film.name},
        )
    developing.record(layers)
    for layer in layers:
        rolls.put_on(roll, layer.image)
    return roll


def _submit(call: Call, submission: Submission, frames: list[Frame]) -> None:
    """As many as the call's limit allows. The others stay on the contact sheet."""
    for frame in frames:
        if call.has_place_for(submission.photographer):
            keepers.submit(call, submission.photographer, frame, submission.begun_at)
        else:
            _tell_of_the_limit.debounce(NOTICE_DELAY, submission.photographer_id, submission.sender_id)


def _refuse_a_double(submission: Submission, scan: Scan) -> None:
    refuse_a_double(submission, scan)
    on_the_sheet = sheets.frames_of(submission.photographer).filter(image__layers__scan__sha256=scan.sha256)
    if submission.uploader_id == submission.photographer_id and on_the_sheet.exists():  # an organiser may not know
        refusal = OwnDouble if submission.goes_in == Submission.GoesIn.WHEN_TICKED else Refused
        raise refusal(_("This very file is already on your contact sheet. Tick it there."))


@durable("curation.tell_of_the_limit")
@transaction.atomic
def _tell_of_the_limit(photographer_id: int, sender_id: int) -> None:
    if member := Membership.objects.select_related("call").filter(pk=photographer_id).first():
        people, news = User.objects.filter(pk__in=[member.user_id, sender_id]), events.SCANS_OVER_THE_LIMIT
        notify(people, news(call=member.call), reverse("curation:my-pictures", args=[member.call.slug]))
