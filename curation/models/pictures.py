from collections.abc import Iterable, Sequence
from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from curation import numbers
from curation.models.calls import Call, Membership
from images.models import Image, ShowsImage
from runtime.events import SentenceField
from runtime.refusals import Refused

PRINT_DPI = 300
CARD_MM = (80, 120)


class Film(models.Model):
    """A film as one call knows it, with its price. It is copied from the catalogue when it is first named."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="films")
    name = models.CharField(max_length=100)
    key = models.TextField()  # the same for every spelling of the name
    short_name = models.CharField(max_length=100)
    speed = models.PositiveIntegerField(null=True)
    price = models.PositiveIntegerField(null=True)  # of a roll, in the currency's smallest unit
    # A double that was merged stays, so that typing its name again leads to the film that it was merged into.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="doubles")
    before_merge = models.JSONField(default=dict)  # its price, and whether it gave that to the other film

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["call", "key"], name="one_film_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def standing_for(self) -> "Film":
        """Itself, or the film that its merges have led to."""
        return self.merged_into.standing_for if self.merged_into else self


class PictureQuerySet(models.QuerySet["Picture"]):
    def submitted(self) -> "PictureQuerySet":
        """Those that can be voted on and become cards."""
        return self.filter(status=Picture.Status.SUBMITTED)

    def bulk_create(self, objs: Iterable["Picture"], *arguments: Any, **options: Any) -> list["Picture"]:
        with transaction.atomic(using=self.db):
            _give_numbers(pictures := list(objs))
            return super().bulk_create(pictures, *arguments, **options)

    def with_code(self, code: str) -> "PictureQuerySet":
        """A number, or a code that release 0.1 gave out."""
        if ids := numbers.ids_of_old_code(code):
            return self.filter(pk__range=ids)
        return self.filter(number=int(code)) if numbers.NUMBER.fullmatch(code) else self.none()

    def with_films(self) -> "PictureQuerySet":
        lines = models.Prefetch("film_lines", PictureFilm.objects.select_related("film"))
        return self.select_related("image").prefetch_related(lines)


class Picture(ShowsImage):
    """An image that is submitted to a call, with its film index."""

    class Status(models.TextChoices):
        SUBMITTED = "submitted", _("Submitted")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")
        TAKEN_DOWN = "taken-down", _("Taken down")  # with its card, and for good

    call = models.ForeignKey(Call, models.CASCADE, related_name="pictures")
    photographer = models.ForeignKey(Membership, models.CASCADE, related_name="pictures")
    number = models.PositiveIntegerField(editable=False)  # drawn when it is first saved
    status = models.CharField(max_length=12, choices=Status, default=Status.SUBMITTED)
    disqualified_because = models.TextField(blank=True)
    submitted_at = models.DateTimeField()

    title = models.CharField(_("title"), max_length=120, blank=True)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    speed = models.PositiveIntegerField(_("speed"), null=True, blank=True)
    format = models.CharField(_("format"), max_length=20, blank=True)
    frame = models.CharField(_("frame"), max_length=10, blank=True)
    camera = models.CharField(_("camera"), max_length=80, blank=True)

    next_image = models.ForeignKey(Image, models.PROTECT, null=True, related_name="+")  # shown once it is developed
    developing_error = SentenceField(blank=True)
    changed_at = models.DateTimeField(null=True)  # its last change after the deadline, which curators are shown

    objects = PictureQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["call", "status"], name="picture_call_status")]
        constraints = [models.UniqueConstraint(fields=["call", "number"], name="one_picture_a_number")]

    def __str__(self) -> str:
        return self.code

    def save(self, *arguments: Any, **options: Any) -> None:
        if self._state.adding and self.status == Picture.Status.SUBMITTED:
            self.require_place(self.call)
        with transaction.atomic(savepoint=False):
            _give_numbers([self] if self._state.adding else [])
            super().save(*arguments, **options)

    def require_place(self, call: Call) -> None:
        """The limit is a constraint that no database can hold. Whoever adds a picture has the call's lock."""
        if not call.has_place_for(self.photographer):
            reason = _("That would go over this call's limit of %(limit)d for each photographer. Withdraw one first.")
            raise Refused(reason % {"limit": call.picture_limit})

    @property
    def code(self) -> str:
        """What people call it."""
        return str(self.number)

    def rendition_url(self, size: str) -> str:
        return reverse("curation:rendition", args=[self.pk, self.image_id, size])

    @property
    def latest_image(self) -> Image:
        """What the next edit starts from."""
        return self.next_image or self.image

    @property
    def roll(self) -> str:
        return "" if self.image.is_blank else str(self.image.frame.roll or "")

    @property
    def films(self) -> list[Film]:
        return list(dict.fromkeys(line.film for line in self.film_lines.all()))

    @property
    def file_name(self) -> str:
        return next((layer.scan.file_name for layer in self.image.layers.all()), "")

    @property
    def is_developing(self) -> bool:
        return self.next_image_id is not None and not self.developing_error

    @property
    def sharp_print_mm(self) -> tuple[int, int]:
        return round(self.image.width / PRINT_DPI * 25.4), round(self.image.height / PRINT_DPI * 25.4)

    @property
    def is_smaller_than_a_card(self) -> bool:
        return max(self.sharp_print_mm) < max(CARD_MM) and min(self.sharp_print_mm) < min(CARD_MM)


def _give_numbers(pictures: Sequence[Picture]) -> None:
    unnumbered = [picture for picture in pictures if not picture.number]  # a restore brings its own
    for call_id in sorted({picture.call_id for picture in unnumbered}):
        call = Call.objects.select_for_update(no_key=True).get(pk=call_id)
        new = [picture for picture in unnumbered if picture.call_id == call_id]
        taken = call.pictures.values_list("number", flat=True)
        for picture, number in zip(new, numbers.draw(len(new), taken), strict=True):
            picture.number = number


class PictureFilm(models.Model):
    """The film of one of a picture's negatives."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="film_lines")
    position = models.PositiveSmallIntegerField(default=0)  # that of the negative's layer
    film = models.ForeignKey(Film, models.RESTRICT, related_name="lines")
    former_films = models.ManyToManyField(Film, related_name="former_lines")  # before merges, to undo those

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["picture", "position"], name="one_film_a_negative")]

    def __str__(self) -> str:
        return str(self.film)


class Print(models.Model):
    """The picture's image is now the scan of a darkroom print. This is what it was before."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="print")
    negative = models.ForeignKey(Image, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.picture)
