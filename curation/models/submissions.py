from django.db import models

from curation.models.calls import Membership
from curation.models.pictures import Picture
from images.models import Upload


class Submission(Upload):
    """An upload to a call, and what it is for."""

    class Purpose(models.TextChoices):
        PICTURES = "pictures"
        BETTER_SCAN = "better-scan"
        PRINT = "print"

    class GoesIn(models.TextChoices):
        AT_ONCE = "at-once"
        IF_SINGLE = "if-single"  # a file that came alone, which may yet be a strip
        WHEN_TICKED = "when-ticked"

    photographer = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    uploader = models.ForeignKey(Membership, models.CASCADE, related_name="submissions")
    purpose = models.CharField(max_length=12, choices=Purpose, default=Purpose.PICTURES)
    goes_in = models.CharField(max_length=12, choices=GoesIn, default=GoesIn.AT_ONCE)
    replaces = models.ForeignKey(Picture, models.CASCADE, null=True, related_name="+")  # the image of this picture
    index = models.JSONField(default=dict)  # the film index as it was typed
    kind = models.CharField(max_length=20, blank=True)  # blank to have it recognised
    place = models.PositiveIntegerField(default=0)  # among the files that were dropped in with it
