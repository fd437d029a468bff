"""The print stage: the chosen negatives are printed in a darkroom, and the scans of those prints become the cards."""

from django.db import transaction
from django.utils.translation import gettext as _

from curation.actions import submissions
from curation.actions.bookkeeping import lock
from curation.developing import change_image, lock_picture
from curation.models import Membership, Picture, Print, Submission
from images import sweeping, uploads
from runtime.refusals import Refused


@transaction.atomic
def begin(uploader: Membership, picture: Picture, offer: uploads.Offer) -> Submission:
    if not lock(uploader.call, while_printing=True).is_printing:
        raise Refused(_("Prints are taken in the print stage, which an organiser begins once the deck is full."))
    # Only the latest attempt's refusal is worth showing.
    uploads.discard(Submission.objects.filter(replaces=picture, state=Submission.State.REFUSED))
    return submissions.begin_replacing(uploader, picture, offer, Submission.Purpose.PRINT)


@transaction.atomic
def go_back_to_the_negative(picture: Picture, shown: str | None = None) -> None:
    picture = lock_picture(picture)
    if before := Print.objects.filter(picture=picture).first():
        lock_picture(picture, shown)  # only now, so that a second click is no error
        Picture.objects.filter(pk=picture.pk).update(framing={})
        before.delete()
        change_image(picture, before.negative)
        sweeping.sweep.enqueue()
