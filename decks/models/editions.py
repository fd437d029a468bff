from typing import ClassVar

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from curation.models import Call
from decks.models.designs import Designed
from images.models import Image, ShowsImage
from members.models import User, languages

FEWEST_CARDS = 64  # one game's worth


class Visibility(models.TextChoices):
    """Each is wider than the one before."""

    CALL = "call", _("Its organisers, its calls' members and those invited to it")
    SITE = "site", _("Everybody with an account on this site")
    PUBLIC = "public", _("Anybody, without signing in")


class Deck(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    title = models.CharField(_("title"), max_length=120)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    credits = models.TextField(_("credits"), max_length=2000, blank=True)
    cover = models.ForeignKey("Card", models.SET_NULL, null=True, related_name="+")  # of the latest edition
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.CALL)
    allows_guests = models.BooleanField(_("Friends may play as guests, by a table’s link"), default=False)
    language = models.CharField(_("language of what is printed"), max_length=10, choices=languages, default="en-gb")
    organisers = models.ManyToManyField(User, related_name="organised_decks")
    invited = models.ManyToManyField(User, related_name="joined_decks")  # those who came by its link
    invitation = models.CharField(max_length=32, blank=True, db_index=True)  # blank while it has no link
    is_archived = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("decks:deck", args=[self.slug])


class Published(models.Manager["Edition"]):
    def get_queryset(self) -> models.QuerySet["Edition"]:
        return super().get_queryset().exclude(published_at=None)


class Edition(Designed):
    """A deck as it was published. It holds its own copy of cards, films and prices, and never changes.

    Until then it is a draft, which the default manager hides, so that nothing can list or play one by mistake.
    """

    DRAFT = 0  # a draft's number, which limits a deck to one

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="editions")
    number = models.PositiveIntegerField(default=DRAFT)
    published_at = models.DateTimeField(null=True)
    call = models.OneToOneField(Call, models.SET_NULL, null=True, related_name="edition")
    follows = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    currency = models.CharField(max_length=3)
    # The deck's words when it was published, as they are printed.
    title = models.CharField(max_length=120, blank=True)
    description = models.TextField(blank=True)
    credits = models.TextField(blank=True)
    # What a draft's imports could not use: cards as `CardEntry` and "reason", and the names of unlisted pictures.
    failed = models.JSONField(default=list)
    unlisted = models.JSONField(default=list)

    objects: ClassVar[Published] = Published()
    with_drafts: ClassVar[models.Manager["Edition"]] = models.Manager()

    class Meta:
        get_latest_by = "number"
        constraints = [
            models.UniqueConstraint(fields=["deck", "number"], name="one_edition_a_number"),
            models.CheckConstraint(
                condition=models.Q(number=0, published_at=None) | models.Q(number__gt=0, published_at__isnull=False),
                name="edition_numbered_when_published",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.deck} ({self.number})"

    def get_absolute_url(self) -> str:
        if self.is_draft:
            return reverse("decks:draft", args=[self.deck.slug])
        return reverse("decks:edition", args=[self.deck.slug, self.number])

    @property
    def is_draft(self) -> bool:
        return self.published_at is None


class EditionFilm(models.Model):
    """A line of the index card."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="films")
    name = models.CharField(max_length=100)
    short_name = models.CharField(max_length=100)
    price = models.PositiveIntegerField()  # in the currency's smallest unit
    is_priced = models.BooleanField(default=True)  # only a draft's film can wait for its price

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["edition", "name"], name="one_edition_film_a_name")]

    def __str__(self) -> str:
        return self.name


class CardQuerySet(models.QuerySet["Card"]):
    def not_taken_down(self) -> "CardQuerySet":
        return self.exclude(image__state=Image.State.BLANK)


class NotTakenOut(models.Manager["Card"]):
    def get_queryset(self) -> CardQuerySet:
        return CardQuerySet(self.model, using=self._db).filter(is_taken_out=False).select_related("image")

    def not_taken_down(self) -> CardQuerySet:
        return self.get_queryset().not_taken_down()


class Card(ShowsImage):
    """One that is taken out of a draft is kept until that is published, but is not among `edition.cards`."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="cards")
    number = models.PositiveIntegerField()
    films = models.ManyToManyField(EditionFilm, related_name="cards")
    title = models.CharField(max_length=120, blank=True)
    description = models.TextField(blank=True)
    photographer = models.CharField(max_length=200)
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # the photographer's
    licence = models.CharField(max_length=200)
    is_taken_out = models.BooleanField(default=False)  # its number is then what it would be with every card put back

    objects = CardQuerySet.as_manager()
    not_taken_out: ClassVar[NotTakenOut] = NotTakenOut()

    class Meta:
        ordering = ["number"]
        base_manager_name = "objects"
        default_manager_name = "not_taken_out"
        constraints = [
            models.UniqueConstraint(fields=["edition", "is_taken_out", "number"], name="one_card_a_number"),
        ]

    def __str__(self) -> str:
        return f"{self.number}"

    @property
    def is_taken_down(self) -> bool:
        return self.image.is_blank

    @property
    def place_in_draft(self) -> str:
        return f"{self.edition.get_absolute_url()}#card-{self.pk}"

    def rendition_url(self, size: str) -> str:
        return reverse("decks:rendition", args=[self.pk, size])
