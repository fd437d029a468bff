from typing import Any
from uuid import uuid4

from django.db import models
from django.templatetags.static import static

from darkroom.recipe import Recipe
from images.models.rolls import Frame
from images.models.scans import Scan
from members.models import User

SIZES = ("small", "medium", "large")
PLACEHOLDER = "placeholder.webp"  # a static file


class Image(models.Model):
    """A developed photograph. It never changes: an edit makes a new one."""

    class State(models.TextChoices):
        LATENT = "latent"  # still to be developed
        DEVELOPED = "developed"
        BLANK = "blank"  # taken down, for good

    id = models.UUIDField(primary_key=True, default=uuid4)
    frame = models.ForeignKey(Frame, models.PROTECT, related_name="images")
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # what it is an edit of
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="images")  # whose quota it takes
    state = models.CharField(max_length=10, choices=State, default=State.LATENT)
    is_automatic = models.BooleanField(default=False)  # the darkroom's own guess, which a better one may replace
    blend = models.CharField(max_length=20, blank=True)  # how several layers are combined
    folder = models.CharField(max_length=100)  # of its renditions
    size = models.PositiveBigIntegerField(null=True, default=0)  # of those, in bytes; None until somebody has looked
    width = models.PositiveIntegerField(default=1000)  # at its scan's full resolution; at first the placeholder's
    height = models.PositiveIntegerField(default=1500)
    likeness = models.BinaryField(default=b"")
    likeness_version = models.PositiveSmallIntegerField(default=0)
    lookalike_group = models.UUIDField(null=True, db_index=True)  # shared by those that seem the same photograph

    def __str__(self) -> str:
        return str(self.pk)

    @classmethod
    def new(cls, **fields: Any) -> "Image":
        image = cls(**fields)
        image.folder = f"images/{image.pk}"
        return image

    @property
    def is_developed(self) -> bool:
        return self.state == Image.State.DEVELOPED

    @property
    def is_blank(self) -> bool:
        return self.state == Image.State.BLANK

    @property
    def shape(self) -> tuple[int, int]:
        """For an `img` tag. The true size would show which pictures came from one scanner."""
        scale = 480 / max(self.width, self.height)
        return round(self.width * scale), round(self.height * scale)

    def file(self, size: str) -> str:
        return f"{self.folder}/{size}.webp"


class Layer(models.Model):
    """A scan's part in an image. `darkroom.recipe` reads the JSON."""

    image = models.ForeignKey(Image, models.CASCADE, related_name="layers")
    position = models.PositiveSmallIntegerField(default=0)
    scan = models.ForeignKey(Scan, models.PROTECT, related_name="layers")
    source = models.ForeignKey(Frame, models.SET_NULL, null=True, related_name="+")  # in a combination, its own frame
    recipe = models.JSONField(default=dict)  # with the measured balance, once it is developed
    placement = models.JSONField(default=dict)
    needs_framing = models.BooleanField(default=False)  # its kind or base is new: see `measuring.settle`

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["image", "position"], name="one_image_layer_a_position")]

    def __str__(self) -> str:
        return f"{self.image_id}/{self.position}"

    def read_recipe(self) -> Recipe:
        return Recipe.from_json(self.recipe)


class ShowsImage(models.Model):
    """A picture or a card. Each hands out addresses of its own, since who may see an image depends on where it is."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    image = models.ForeignKey(Image, models.PROTECT, related_name="%(class)ss")
    framing = models.JSONField(default=dict)  # its crop for print, which `decks.printing` reads

    class Meta:
        abstract = True

    def rendition_url(self, size: str) -> str:
        raise NotImplementedError

    def url(self, size: str) -> str:
        return self.rendition_url(size) if self.image.is_developed else static(PLACEHOLDER)

    @property
    def urls(self) -> dict[str, str]:
        first = self.url(SIZES[0])  # `reverse` is slow enough to matter in a gallery
        return {size: first.replace(f"/{SIZES[0]}.webp", f"/{size}.webp") for size in SIZES}

    @property
    def shape(self) -> tuple[int, int]:
        return self.image.shape
