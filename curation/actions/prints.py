"""The print stage: the chosen negatives are printed in a darkroom, and the scans of those prints become the cards."""

from django.db import transaction
from django.utils.translation import gettext as _

from curation.actions import uploads
from curation.actions.bookkeeping import lock
from curation.developing import mark_changed
from curation.models import Membership, Picture, Print, Scan, Upload
from darkroom.recipe import Kind
from runtime.refusals import Refused


@transaction.atomic
def begin(uploader: Membership, picture: Picture, offer: uploads.Offer) -> Upload:
    if not lock(uploader.call, while_printing=True).is_printing:
        raise Refused(_("Prints are taken in the print stage, which an organiser begins once the deck is full."))
    # Only the latest attempt's refusal is worth showing.
    Upload.objects.filter(replaces=picture, is_print=True, state=Upload.State.REFUSED).delete()
    [upload] = uploads.begin(
        uploader, [offer], photographer=picture.photographer, kind=Kind.POSITIVE, replaces=picture, is_print=True
    )
    return upload


@transaction.atomic
def go_back_to_the_negative(picture: Picture, shown: str | None = None) -> None:
    """`shown` is the id of the print's scan that the person was looking at."""
    lock(picture.call, while_printing=True)
    if before := Print.objects.filter(picture=picture).first():
        layer = picture.layers.select_related("scan").get(position=0)
        if shown not in {None, str(layer.scan_id)}:
            raise Refused(_("A newer print has come in while your page was open. Look at it first."))
        Scan.objects.filter(pk=before.negative_id).update(film=layer.scan.film_id)  # it may have been corrected since
        layer.scan, layer.recipe, layer.needs_examining = before.negative, before.recipe, False
        layer.save()
        Picture.objects.filter(pk=picture.pk).update(blend=before.blend, framing={})
        before.delete()
        mark_changed(picture)
