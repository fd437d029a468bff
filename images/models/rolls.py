from typing import TYPE_CHECKING

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from members.models import User
from runtime.events import SentenceField

if TYPE_CHECKING:
    from images.models.images import Image


class Roll(models.Model):
    """One photographer's scans of one film."""

    photographer = models.ForeignKey(User, models.CASCADE, related_name="rolls")
    film = models.CharField(max_length=100, blank=True)  # its name; each call has its own list of films and prices
    name = models.CharField(_("roll"), max_length=60, blank=True)
    begun_at = models.DateTimeField()
    is_judged = models.BooleanField(default=True)  # its scans have been judged together since the last one came
    # Where the darkroom is unsure of the kind: one frame developed the other way, and the kind that was then chosen.
    other_look = models.ForeignKey("Image", models.PROTECT, null=True, related_name="+")
    answer = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return self.name


class Frame(models.Model):
    """One photograph, through all its scans, edits and prints. A combination or an imported card is on no roll."""

    roll = models.ForeignKey(Roll, models.SET_NULL, null=True, related_name="frames")
    image = models.ForeignKey("Image", models.PROTECT, null=True, related_name="+")  # its latest, while it is on a roll
    next_image = models.ForeignKey("Image", models.PROTECT, null=True, related_name="+")  # once it is developed
    developing_error = SentenceField(blank=True)  # why that one could not be
    added_at = models.DateTimeField(default=timezone.now)  # the same for files that were dropped in together
    place = models.PositiveIntegerField(default=0)  # of its file among those
    developed_at = models.DateTimeField(null=True)  # when its upload first showed it
    index = models.JSONField(default=dict)  # the film index that it came with; "film" only if that is not its roll's

    class Meta:
        ordering = ["added_at", "place", "pk"]

    def __str__(self) -> str:
        return f"{self.roll}/{self.place}"

    @property
    def latest_image(self) -> "Image | None":
        """What the next edit starts from."""
        return self.next_image or self.image

    @property
    def is_developing(self) -> bool:
        return self.next_image_id is not None and not self.developing_error
