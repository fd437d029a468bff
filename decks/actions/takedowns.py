"""The one change that a published edition allows: a picture goes, after a complaint about its rights."""

from functools import partial
from pathlib import Path
from uuid import uuid4

from django.contrib.staticfiles import finders
from django.db import transaction
from django.db.models import Q

from curation.actions.bookkeeping import live_group
from curation.models import Picture
from decks import cleanup
from decks.actions import exports
from decks.actions.publishing import lock_deck, source_of
from decks.models import Card, Carried, Export, State
from decks.models.editions import PLACEHOLDER
from runtime import files
from runtime.live import announce

PLACEHOLDER_SIZE = {"width": 1000, "height": 1500}


@transaction.atomic
def take_down(card: Card) -> None:
    """From every edition of its deck, and from the calls behind them. The cards keep their numbers and films."""
    lock_deck(card.edition.deck_id)
    if not (cards := _with_the_same_picture(card)):
        return
    for picture in _pictures_behind(cards):
        _blank_picture(picture)
    blank = Card(files_id=uuid4())
    _write_placeholder(blank.folder)
    Card.objects.filter(pk__in=[each.pk for each in cards]).update(
        is_taken_down=True,
        files_id=blank.files_id,
        source={"blend": "", "layers": [{"file": blank.file("large"), "recipe": {}, "placement": {}}]},
        framing={},
        account=None,
        **dict.fromkeys(["title", "description", "photographer", "licence"], ""),
        **PLACEHOLDER_SIZE,
    )
    cleanup.forget_cards.enqueue([str(each.files_id) for each in cards])
    stale = Export.objects.filter(edition__in=[each.edition_id for each in cards]).exclude(state=State.FAILED)
    for export in stale.order_by("begun_at"):
        exports.delete(export)
        exports.order(export.edition, export.format, export.options)


def _with_the_same_picture(card: Card) -> list[Card]:
    in_the_deck = Card.objects.filter(edition__deck=card.edition.deck_id, is_taken_down=False)
    found = set(in_the_deck.filter(pk=card.pk))
    while more := set(in_the_deck.filter(Q(follows__in=found) | Q(pk__in=[c.follows_id for c in found]))) - found:
        found |= more
    return list(found)


def _pictures_behind(cards: list[Card]) -> list[Picture]:
    sources = [card.source for card in cards]
    in_their_calls = Picture.objects.filter(call__edition__in=[card.edition_id for card in cards]).with_films()
    carried = Picture.objects.filter(pk__in=Carried.objects.filter(card__in=cards).values("picture"))
    return list({*carried, *(picture for picture in in_their_calls if source_of(picture) in sources)})


def _blank_picture(picture: Picture) -> None:
    revision = picture.revision + 1
    _write_placeholder(picture.folder_of(revision))
    Picture.objects.filter(pk=picture.pk).update(
        revision=revision,
        developed_revision=revision,
        status=Picture.Status.TAKEN_DOWN,
        **PLACEHOLDER_SIZE,
    )
    transaction.on_commit(partial(files.delete_folder, picture.folder))
    announce(live_group(picture.call_id))


def _write_placeholder(folder: str) -> None:
    placeholder = Path(str(finders.find(PLACEHOLDER))).read_bytes()
    for size in Card.SIZES:
        files.write(f"{folder}/{size}.webp", placeholder)
