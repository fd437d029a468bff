from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from members.models import User


class Roll(models.Model):
    """One photographer's scans of one film."""

    photographer = models.ForeignKey(User, models.CASCADE, related_name="rolls")
    film = models.CharField(max_length=100, blank=True)  # its name; each call has its own list of films and prices
    name = models.CharField(_("roll"), max_length=60, blank=True)
    begun_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Frame(models.Model):
    """One photograph, through all its scans, edits and prints. A combination or an imported card is on no roll."""

    roll = models.ForeignKey(Roll, models.SET_NULL, null=True, related_name="frames")
    image = models.ForeignKey("Image", models.PROTECT, null=True, related_name="+")  # its latest, while it is on a roll
    added_at = models.DateTimeField(default=timezone.now)  # the same for files that were dropped in together
    place = models.PositiveIntegerField(default=0)  # of its file among those

    class Meta:
        ordering = ["added_at", "place", "pk"]

    def __str__(self) -> str:
        return f"{self.roll}/{self.place}"
