from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from curation.models.calls import Call, Membership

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


class Scan(models.Model):
    """An uploaded file, kept byte for byte, and the film that its negative is on."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    photographer = models.ForeignKey(Membership, models.CASCADE, related_name="scans")
    film = models.ForeignKey(Film, models.RESTRICT, related_name="scans")
    former_films = models.ManyToManyField(Film, related_name="former_scans")  # before merges, to undo those
    file_name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64, db_index=True)
    uploaded_at = models.DateTimeField()  # the same for files that were dropped in together
    borrowed = models.CharField(max_length=100, blank=True)  # the file, if it came with a card of an earlier edition

    def __str__(self) -> str:
        return self.file_name

    @property
    def folder(self) -> str:
        return f"scans/{self.pk}"

    @property
    def original(self) -> str:
        return self.borrowed or f"{self.folder}/original"

    @property
    def proof(self) -> str:
        """A small working copy, made when the editor first needs it."""
        return f"{self.folder}/proof"


class Renditions(models.Model):
    """What pictures and cards have in common: three sizes to show, a likeness, and a crop for print."""

    SIZES = ("small", "medium", "large")

    id = models.UUIDField(primary_key=True, default=uuid4)
    width = models.PositiveIntegerField()  # of the developed picture, at its scan's full resolution
    height = models.PositiveIntegerField()
    likeness = models.BinaryField()
    framing = models.JSONField(default=dict)  # `decks.printing` reads it

    class Meta:
        abstract = True

    @property
    def folder(self) -> str:
        raise NotImplementedError

    def url(self, size: str) -> str:
        raise NotImplementedError

    def file(self, size: str) -> str:
        return f"{self.folder}/{size}.webp"

    @property
    def shape(self) -> tuple[int, int]:
        """For an `img` tag. The true size would show which pictures came from one scanner."""
        scale = 480 / max(self.width, self.height)
        return round(self.width * scale), round(self.height * scale)

    @property
    def urls(self) -> dict[str, str]:
        return {size: self.url(size) for size in self.SIZES}


class PictureQuerySet(models.QuerySet["Picture"]):
    def submitted(self) -> "PictureQuerySet":
        """Those that can be voted on and become cards."""
        return self.filter(status=Picture.Status.SUBMITTED)

    def with_films(self) -> "PictureQuerySet":
        return self.prefetch_related(models.Prefetch("layers", Layer.objects.select_related("scan__film")))


class Picture(Renditions):
    """One scan, or several combined, and the recipes that develop them. It exists once it has been developed."""

    class Status(models.TextChoices):
        SUBMITTED = "submitted", _("Submitted")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")
        TAKEN_DOWN = "taken-down", _("Taken down")  # with its card, and for good

    call = models.ForeignKey(Call, models.CASCADE, related_name="pictures")
    photographer = models.ForeignKey(Membership, models.CASCADE, related_name="pictures")
    status = models.CharField(max_length=12, choices=Status, default=Status.SUBMITTED)
    disqualified_because = models.TextField(blank=True)
    submitted_at = models.DateTimeField()

    title = models.CharField(_("title"), max_length=120, blank=True)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    speed = models.PositiveIntegerField(_("speed"), null=True, blank=True)
    format = models.CharField(_("format"), max_length=20, blank=True)
    roll = models.CharField(_("roll"), max_length=60, blank=True)
    frame = models.CharField(_("frame"), max_length=10, blank=True)
    camera = models.CharField(_("camera"), max_length=80, blank=True)

    blend = models.CharField(max_length=20, blank=True)  # how several layers are combined
    revision = models.PositiveIntegerField(default=1)  # counts the changes to its layers
    developed_revision = models.PositiveIntegerField(default=1)  # the one that its renditions show
    developing_error = models.TextField(blank=True)
    changed_at = models.DateTimeField(null=True)  # its last change after the deadline, which curators are shown

    objects = PictureQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["call", "status"], name="picture_call_status")]

    def __str__(self) -> str:
        return self.code

    @property
    def code(self) -> str:
        """A name that gives nothing away: a running number would show which pictures came in together."""
        return self.pk.hex[:6].upper()

    @property
    def folder(self) -> str:
        return self.folder_of(self.developed_revision)

    def folder_of(self, revision: int) -> str:
        return f"pictures/{self.pk}/{revision}"

    def url(self, size: str) -> str:
        return reverse("curation:rendition", args=[self.pk, self.developed_revision, size])

    @property
    def films(self) -> list[Film]:
        return list(dict.fromkeys(layer.scan.film for layer in self.layers.all()))

    @property
    def shown_layers(self) -> list["Layer"]:
        """Behind the print of a combination, its other negatives stay for the sake of their films."""
        return list(self.layers.all())[: None if self.blend else 1]

    @property
    def is_developing(self) -> bool:
        return self.developed_revision < self.revision and not self.developing_error

    @property
    def sharp_print_mm(self) -> tuple[int, int]:
        return round(self.width / PRINT_DPI * 25.4), round(self.height / PRINT_DPI * 25.4)

    @property
    def is_smaller_than_a_card(self) -> bool:
        return max(self.sharp_print_mm) < max(CARD_MM) and min(self.sharp_print_mm) < min(CARD_MM)


class Layer(models.Model):
    """A scan's part in a picture. `darkroom.recipe` reads the JSON."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="layers")
    position = models.PositiveSmallIntegerField(default=0)
    scan = models.ForeignKey(Scan, models.RESTRICT, related_name="layers")
    recipe = models.JSONField(default=dict)
    placement = models.JSONField(default=dict)
    needs_examining = models.BooleanField(default=False)  # its kind has changed, so its frame is to be found again

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["picture", "position"], name="one_layer_a_position")]

    def __str__(self) -> str:
        return f"{self.picture}/{self.position}"


class Print(models.Model):
    """The scan of a darkroom print has become the picture's first layer. This is what was there before."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="print")
    negative = models.ForeignKey(Scan, models.RESTRICT, related_name="+")
    recipe = models.JSONField()
    blend = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return str(self.picture)


class Lookalike(models.Model):
    """Two pictures that seem to be the same photograph. Each pair is stored once."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    other = models.ForeignKey(Picture, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["picture", "other"], name="one_lookalike_a_pair"),
            models.CheckConstraint(condition=models.Q(picture__lt=models.F("other")), name="lookalike_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.picture} ≈ {self.other}"
