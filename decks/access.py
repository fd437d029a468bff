"""Fetch and authorise in one call. A draft is for its deck's organisers alone."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from curation.models import Membership
from decks.models import Card, Deck, Edition, Export, Import, Visibility
from images.models import Upload
from members.models import User


def visible_decks(user: User | AnonymousUser) -> QuerySet[Deck]:
    published = Deck.objects.filter(Exists(Edition.objects.filter(deck=OuterRef("pk"))))
    if not user.is_authenticated:
        return published.filter(visibility=Visibility.PUBLIC)
    own_calls = Membership.objects.active().filter(user=user).values("call")
    return published.filter(
        ~Q(visibility=Visibility.CALL)
        | Q(pk__in=Edition.objects.filter(call__in=own_calls).values("deck"))
        | Q(pk__in=user.joined_decks.values("pk"))
        | Q(pk__in=organised_decks(user).values("pk"))
    )


def listed_decks(user: User | AnonymousUser) -> QuerySet[Deck]:
    return visible_decks(user).filter(is_archived=False)


def organised_decks(user: User | AnonymousUser) -> QuerySet[Deck]:
    """The site's owner looks after those that have no organiser, as one imported before any account was made."""
    if not user.is_authenticated:
        return Deck.objects.none()
    return Deck.objects.filter(Q(organisers=user) | Q(organisers=None) if user.is_owner else Q(organisers=user))


def organises(user: User | AnonymousUser, deck: Deck) -> bool:
    return organised_decks(user).filter(pk=deck.pk).exists()


def deck(user: User | AnonymousUser, slug: str) -> Deck:
    return get_object_or_404(visible_decks(user), slug=slug)


def invited_deck(token: str) -> Deck:
    return get_object_or_404(Deck.objects.exclude(invitation=""), invitation=token)


def edition(user: User | AnonymousUser, slug: str, number: int | None = None) -> Edition:
    """The latest, unless a number is given."""
    editions = deck(user, slug).editions
    return editions.latest() if number is None else get_object_or_404(editions.all(), number=number)


def own_deck(user: User, slug: str) -> Deck:
    if found := organised_decks(user).filter(slug=slug).first():
        return found
    deck(user, slug)
    raise PermissionDenied(_("Only the deck's organisers can do this."))


def own_edition(user: User, slug: str, number: int | None = None) -> Edition:
    own_deck(user, slug)
    return edition(user, slug, number)


def draft(user: User, slug: str) -> Edition:
    drafts = Edition.with_drafts.select_related("deck")
    return get_object_or_404(drafts, deck=own_deck(user, slug), published_at=None)


def draft_card(user: User, card_id: UUID, *, or_taken_out: bool = False) -> Card:
    cards: QuerySet[Card] = Card.objects.all() if or_taken_out else Card.not_taken_out.all()
    in_drafts = cards.select_related("edition__deck").filter(edition__published_at=None)
    return get_object_or_404(in_drafts, pk=card_id, edition__deck__in=organised_decks(user))


def card(user: User | AnonymousUser, card_id: UUID) -> Card:
    published = Q(edition__published_at__isnull=False, edition__deck__in=visible_decks(user))
    cards = Card.objects.filter(published | Q(edition__deck__in=organised_decks(user)))
    return get_object_or_404(cards.select_related("image"), pk=card_id)


def export(user: User | AnonymousUser, export_id: UUID) -> Export:
    allowed = Q(is_shared=True, edition__deck__in=visible_decks(user)) | Q(edition__deck__in=organised_decks(user))
    return get_object_or_404(Export.objects.select_related("edition__deck"), allowed, pk=export_id)


def own_export(user: User, export_id: UUID) -> Export:
    found = export(user, export_id)
    own_deck(user, found.edition.deck.slug)
    return found


def own_import(user: User, import_id: UUID) -> Import:
    return get_object_or_404(user.imports.select_related("draft__deck"), pk=import_id)


def own_import_file(user: User, file_id: UUID) -> tuple[Import, Upload]:
    found = get_object_or_404(user.imports.all(), uploads=file_id)
    return found, found.uploads.get(pk=file_id)


def audience(deck_id: int) -> QuerySet[User]:
    """`visible_decks` the other way round: the members who may see a deck. A table's sockets ask this."""
    is_open = Exists(Deck.objects.filter(pk=deck_id).exclude(visibility=Visibility.CALL))
    is_published = Exists(Edition.objects.filter(deck=deck_id))
    return User.objects.filter(is_open | _belongs_to(deck_id), is_published, is_active=True)


def own_people(deck_id: int) -> QuerySet[User]:
    """Those who see a deck however private it is."""
    return User.objects.filter(_belongs_to(deck_id), is_active=True)


def _belongs_to(deck_id: int) -> Q:
    organisers = Deck.organisers.through.objects.filter(deck=deck_id)
    return (
        (Q(is_owner=True) & ~Exists(organisers))
        | Exists(organisers.filter(user=OuterRef("pk")))
        | Exists(Deck.invited.through.objects.filter(deck=deck_id, user=OuterRef("pk")))
        | Exists(Membership.objects.active().filter(user=OuterRef("pk"), call__edition__deck=deck_id))
    )
