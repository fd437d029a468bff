from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import models
from django.utils import timezone

from members.models import User
from runtime.events import SentenceField


class Upload(models.Model):
    """A file on its way in. Its chunks are kept until it has been used or refused. Its scan takes its id."""

    CHUNK_BYTES = 2 * 2**20
    KEPT_UNFINISHED = timedelta(days=7)

    class State(models.TextChoices):
        RECEIVING = "receiving"
        DEVELOPING = "developing"
        DONE = "done"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True, default=uuid4)
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")  # of its scan
    file_name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    fingerprint = models.CharField(max_length=100)  # the browser's mark of the file, to resume it after a reload
    received = models.PositiveBigIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.RECEIVING)
    reason = SentenceField(blank=True)
    is_retriable = models.BooleanField(default=False)  # it was the site that failed, and the chunks are still there
    begun_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name

    @property
    def mark(self) -> tuple[str, int, str]:
        return self.file_name, self.size, self.fingerprint

    @property
    def folder(self) -> str:
        return f"uploads/{self.pk}"

    def chunk(self, offset: int) -> str:
        return f"{self.folder}/{offset}"


class Scan(models.Model):
    """An uploaded file, kept byte for byte."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="scans")  # whose quota it takes
    is_imported = models.BooleanField(default=False)  # as a finished card, so its owner need not be its photographer
    file_name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64, db_index=True)
    folder = models.CharField(max_length=100)
    proof_size = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.file_name

    @classmethod
    def new(cls, **fields: Any) -> "Scan":
        scan = cls(**fields)
        scan.folder = f"scans/{scan.pk}"
        return scan

    @property
    def original(self) -> str:
        return f"{self.folder}/original"

    @property
    def proof(self) -> str:
        """A small working copy, made when the editor first needs it."""
        return f"{self.folder}/proof"


class StoredSurvey(models.Model):
    """What `darkroom.rolls` needs of a scan to judge it with others. It is too large for the scan's own row."""

    scan = models.OneToOneField(Scan, models.CASCADE, primary_key=True, related_name="survey")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.scan)
