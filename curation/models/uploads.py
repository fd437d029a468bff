from uuid import uuid4

from django.db import models

from curation.models.calls import Membership
from curation.models.pictures import Picture


class Upload(models.Model):
    """A file on its way in. Its chunks are kept in storage until it has become a scan, or has been refused."""

    CHUNK_BYTES = 2 * 2**20

    class State(models.TextChoices):
        RECEIVING = "receiving"
        DEVELOPING = "developing"
        DONE = "done"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True, default=uuid4)  # becomes the scan's
    photographer = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    uploader = models.ForeignKey(Membership, models.CASCADE, related_name="uploads")
    replaces = models.ForeignKey(Picture, models.CASCADE, null=True, related_name="+")  # with a better scan
    file_name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    fingerprint = models.CharField(max_length=100)  # the browser's mark of the file, to resume it after a reload
    index = models.JSONField(default=dict)  # the film index as it was typed
    kind = models.CharField(max_length=20, blank=True)  # blank to have it recognised
    received = models.PositiveBigIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.RECEIVING)
    reason = models.TextField(blank=True)
    begun_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.file_name

    @property
    def folder(self) -> str:
        return f"uploads/{self.pk}"

    def chunk(self, offset: int) -> str:
        return f"{self.folder}/{offset}"
