from datetime import timedelta
from uuid import uuid4

from django.db import models

from curation.models.calls import Membership
from curation.models.pictures import Picture


class Chunked(models.Model):
    """A file on its way in, whose chunks are kept in storage. `curation.chunks` handles them."""

    CHUNK_BYTES = 2 * 2**20
    KEPT_UNFINISHED = timedelta(days=7)

    id = models.UUIDField(primary_key=True, default=uuid4)
    file_name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    fingerprint = models.CharField(max_length=100)  # the browser's mark of the file, to resume it after a reload
    received = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.file_name

    @property
    def folder(self) -> str:
        return f"uploads/{self.pk}"

    def chunk(self, offset: int) -> str:
        return f"{self.folder}/{offset}"


class Upload(Chunked):
    """Its chunks are kept until it has become a scan, which takes its id, or has been refused."""

    class State(models.TextChoices):
        RECEIVING = "receiving"
        DEVELOPING = "developing"
        DONE = "done"
        REFUSED = "refused"

    photographer = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    uploader = models.ForeignKey(Membership, models.CASCADE, related_name="uploads")
    replaces = models.ForeignKey(Picture, models.CASCADE, null=True, related_name="+")  # with a better scan
    is_print = models.BooleanField(default=False)  # or with the scan of a print
    index = models.JSONField(default=dict)  # the film index as it was typed
    kind = models.CharField(max_length=20, blank=True)  # blank to have it recognised
    state = models.CharField(max_length=10, choices=State, default=State.RECEIVING)
    reason = models.TextField(blank=True)
    is_retriable = models.BooleanField(default=False)  # it was the site that failed, and the chunks are still there
    begun_at = models.DateTimeField()
