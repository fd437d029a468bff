"""The one change that a published edition allows: a picture goes, after a complaint about its rights."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from curation.actions.bookkeeping import live_group
from curation.film_index import ERASED
from curation.models import Call, Picture
from decks import events, plates
from decks.actions import exports
from decks.actions.publishing import lock_deck
from decks.models import Card, Export, State
from images import takedowns
from images.models import Image
from members.notifications import notify
from runtime.live import announce


@transaction.atomic
def take_down(card: Card, *, tell_photographer: bool = True) -> None:
    """From every edition and call that shows its frame. The cards keep their numbers and films."""
    _lock_where_shown(takedowns.covered_images(card.image.frame_id))
    images = takedowns.covered_images(card.image.frame_id)  # it may have been combined while this waited
    pictures, cards = Picture.objects.filter(image__in=images), Card.objects.filter(image__in=images)
    if not cards.not_taken_down().filter(pk=card.pk).exists():
        return
    if tell_photographer:
        _tell_photographer(card, pictures)
    takedowns.blank_out(images)
    plates.sweep.enqueue()
    cards.update(framing={}, account=None, title="", description="", photographer="", licence="")
    pictures.update(status=Picture.Status.TAKEN_DOWN, next_image=None, developing_error="", framing={}, **ERASED)
    for call_id in set(pictures.values_list("call", flat=True)):
        announce(live_group(call_id))
    stale = Export.objects.filter(edition__in=cards.values("edition")).exclude(state=State.FAILED)
    for export in stale.order_by("begun_at"):
        exports.make_again(export)


def _lock_where_shown(images: QuerySet[Image]) -> None:
    """Calls before decks, as finalising does."""
    calls = Call.objects.filter(pk__in=Picture.objects.filter(image__in=images).values("call"))
    list(calls.select_for_update(no_key=True).order_by("pk"))
    for deck_id in sorted(set(Card.objects.filter(image__in=images).values_list("edition__deck", flat=True))):
        lock_deck(deck_id)


def _tell_photographer(card: Card, pictures: QuerySet[Picture]) -> None:
    own = pictures.filter(photographer__user=card.account_id).select_related("call").first()
    page = reverse("curation:my-pictures", args=[own.call.slug]) if own else reverse("members:profile")
    notify(filter(None, [card.account]), events.YOUR_CARD_TAKEN_DOWN(deck=card.edition.deck, number=card.number), page)
