from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from curation.models import Call, Renditions
from members.models import User


class Visibility(models.TextChoices):
    CALL = "call", _("The call's members")
    SITE = "site", _("Everybody with an account on this site")
    PUBLIC = "public", _("Anybody, without signing in")


class Deck(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    title = models.CharField(_("title"), max_length=120)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility)
    organisers = models.ManyToManyField(User, related_name="organised_decks")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("decks:deck", args=[self.slug])


class Edition(models.Model):
    """A deck as it was published. It holds its own copy of cards, films and prices, and never changes."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="editions")
    number = models.PositiveIntegerField(default=1)
    call = models.OneToOneField(Call, models.SET_NULL, null=True, related_name="edition")
    currency = models.CharField(max_length=3)
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        get_latest_by = "number"
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="one_edition_a_number")]

    def __str__(self) -> str:
        return f"{self.deck} ({self.number})"


class EditionFilm(models.Model):
    """A line of the index card."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="films")
    name = models.CharField(max_length=100)
    short_name = models.CharField(max_length=100)
    price = models.PositiveIntegerField()  # in the currency's smallest unit

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["edition", "name"], name="one_edition_film_a_name")]

    def __str__(self) -> str:
        return self.name


class Card(Renditions):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="cards")
    number = models.PositiveIntegerField()
    films = models.ManyToManyField(EditionFilm, related_name="cards")
    title = models.CharField(max_length=120, blank=True)
    description = models.TextField(blank=True)
    photographer = models.CharField(max_length=200)
    licence = models.CharField(max_length=200)
    # What it takes to develop the card again at full size: {"blend", "layers": [{"file", "recipe", "placement"}]}.
    source = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["edition", "number"], name="one_card_a_number")]

    def __str__(self) -> str:
        return f"{self.number}"

    @property
    def folder(self) -> str:
        return f"cards/{self.pk}"

    def url(self, size: str) -> str:
        return reverse("decks:rendition", args=[self.pk, size])
