"""Where a picture can stand, and the words for why."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from voting.tally.result import Reason


class Place(models.TextChoices):
    IN = "in", _("In")
    PROPOSED = "proposed", _("Proposed")
    OUT = "out", _("Out")


NO_PLACE = _("Did not get a place")

# The cap's words are those of any other miss: to name it would say whose picture this is likely to be.
REASONS = {
    Reason.EARNED: (Place.IN, _("Earned its place")),
    Reason.TIED: (Place.PROPOSED, _("Tied for a place")),
    Reason.NEAR_MISS: (Place.PROPOSED, _("A near miss")),
    Reason.DISPUTED: (Place.PROPOSED, _("Voters disagreed")),
    Reason.UNSEEN: (Place.PROPOSED, _("Nobody voted on it")),
    Reason.NO_PLACE: (Place.OUT, NO_PLACE),
    Reason.CAPPED: (Place.OUT, NO_PLACE),
    Reason.BELOW: (Place.OUT, _("Below the threshold")),
    Reason.UNSUPPORTED: (Place.OUT, _("Nobody was for it")),
}


def reasons_for(*places: Place) -> list[Reason]:
    return [reason for reason, (place, _words) in REASONS.items() if place in places]
