from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import lock
from curation.actions.pictures import disqualify
from curation.models import Membership
from images import lookalikes
from runtime.refusals import Refused


@transaction.atomic
def keep_one(curator: Membership, kept_id: UUID, other_ids: Collection[UUID]) -> None:
    """Disqualify its near-duplicates. Two curators who choose differently must not lose the call both pictures."""
    in_play = lookalikes.grouped(lock(curator.call).pictures.submitted())
    if not (kept := in_play.filter(pk=kept_id).first()):
        raise Refused(_("That picture has changed or left the call since your page was drawn. Look again."))
    reason = _("It is nearly the same as picture %(code)s, which stays in the call.") % {"code": kept.code}
    for other in in_play.filter(pk__in=other_ids, image__lookalike_group=kept.image.lookalike_group):
        disqualify(curator, other, reason)
