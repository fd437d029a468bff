"""Decks on their way in and out."""

from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from decks.models.editions import Edition, Visibility
from decks.printing.deck import Format
from images.models import Upload
from members.models import User
from runtime.events import SentenceField
from runtime.refusals import Refused

ARCHIVE = "archive"  # the one format that `decks.printing` does not make


class State(models.TextChoices):
    RECEIVING = "receiving"  # only an import does
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class Transfer(models.Model):
    """Work in a job, which somebody watches."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    state = models.CharField(max_length=10, choices=State, default=State.WORKING)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)  # 0 until the work has begun
    reason = SentenceField(blank=True)  # why it failed
    begun_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def report(self, done: int, total: int) -> None:
        """Store the progress, a hundred times at most. This is also where work finds that it was cancelled."""
        if total != self.total or 100 * done // max(total, 1) != 100 * self.done // max(total, 1):
            self.done, self.total = done, total
            if not type(self)._default_manager.filter(pk=self.pk).update(done=done, total=total):
                raise Refused(_("It was cancelled."))


class Export(Transfer):
    MOST_KEPT = 20  # for a deck, over all its editions: enough for every format in every size

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="exports")
    format = models.CharField(max_length=20)
    options = models.JSONField(default=dict)  # the fields of `decks.printing.deck.Options`
    size = models.PositiveBigIntegerField(default=0)
    ordered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # whose quota it takes
    is_shared = models.BooleanField(default=False)  # with whoever may see the deck; until then it is the organisers'

    class Meta:
        ordering = ["-begun_at"]

    def __str__(self) -> str:
        return self.file_name

    @property
    def folder(self) -> str:
        return f"exports/{self.pk}"

    @property
    def file(self) -> str:
        return f"{self.folder}/export"

    @property
    def file_name(self) -> str:
        parts = (
            self.edition.deck.slug,
            self.edition.number,
            self.format,
            self.options.get("size"),
            self.options.get("paper"),
        )
        suffix = ".zip" if self.format == ARCHIVE else Format(self.format).suffix
        return "-".join(str(part) for part in parts if part) + suffix


class Import(Transfer):
    """It adds to its draft. Without one it makes a deck, at the very end, so that a refusal leaves none behind."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="imports")
    draft = models.ForeignKey(Edition, models.CASCADE, null=True, related_name="imports")
    uploads = models.ManyToManyField(Upload, related_name="imports")  # none if it comes from a command
    name = models.CharField(max_length=120)  # of the folder or ZIP: the title, failing any other
    title = models.CharField(max_length=120, blank=True)
    slug = models.SlugField(max_length=80, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.CALL)

    def __str__(self) -> str:
        return self.title or self.name

    def get_absolute_url(self) -> str:
        return reverse("decks:import-progress", args=[self.pk])
