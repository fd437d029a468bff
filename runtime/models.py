from datetime import datetime

from django.db import models
from django.utils import timezone

from runtime.events import SentenceField


class Lane(models.TextChoices):
    """Clocks and bots wait neither behind scans nor for a mail server."""

    QUICK = "quick"
    HEAVY = "heavy"
    MAIL = "mail"


class JobQuerySet(models.QuerySet["Job"]):
    def due(self, now: datetime | None = None) -> "JobQuerySet":
        return self.filter(failed_at=None, due_at__lte=now or timezone.now())


class Job(models.Model):
    """Work that is still to be done, or was given up. A job that succeeds is deleted."""

    task = models.CharField(max_length=200)
    arguments = models.JSONField(default=list)
    lane = models.CharField(max_length=10, choices=Lane)
    # Also the lease: a worker keeps this in the future while it runs, so a dead worker's job falls due again.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    failed_at = models.DateTimeField(null=True)
    error = SentenceField(blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["lane", "due_at"], condition=models.Q(failed_at=None), name="job_waiting")]

    def __str__(self) -> str:
        return f"{self.task} #{self.pk}"


class Hold(models.Model):
    """While a backup runs, no stored file is deleted. The hold of a backup that died runs out by itself.

    `backup` uses this table in databases that older versions made, so its columns must stay as they are.
    """

    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Hold until {self.until}"
