"""Turns imported files into cards of a draft. It runs in a job or a command, and is safe to repeat."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from curation import chunks, disk_room
from curation.quota import require_room, room_left
from curation.slugs import free_slug
from darkroom import formats, likeness, operations
from darkroom.errors import UnreadableScan
from darkroom.recipe import Placement, Recipe
from decks import cleanup
from decks.actions.designs import store_artwork
from decks.actions.drafts import list_films, lock_draft
from decks.actions.publishing import add_cards
from decks.deck_files.contents import BadDeckFiles, CardEntry, Contents
from decks.deck_files.listing import fold
from decks.deck_files.opening import DeckFiles, Source, open_deck_files
from decks.models import Card, Deck, Edition, Import, Original, State
from decks.printing.deck import Framing
from films.catalogue import film_key
from films.money import NO_CURRENCY, digits
from members.policy import lock_quota
from runtime import disk, files
from runtime.isolation import Overrun, Progress, isolated, isolated_in_steps
from runtime.outages import NO_ROOM
from runtime.refusals import Refused


def room_to_import(sent: int) -> int:
    """On the disk, beside the chunks. A ZIP is there once more, unpacked."""
    return sent + disk_room.to_develop(sent)


def import_uploaded(order: Import) -> None:
    disk_room.wait_for(room_to_import(sum(order.files.values_list("size", flat=True))))
    currency = order.draft.currency if order.draft and order.draft.currency != NO_CURRENCY else None
    try:
        with _assembled(order) as source, opened(source, currency) as unpacked:
            _require_room(order, unpacked.paths.values())
            import_cards(order, unpacked, lambda done, total: None)
    except Refused as refusal:
        refuse(order, str(refusal))
    except OSError as error:
        if error.errno in NO_ROOM:
            disk_room.tell_owners.debounce(timedelta())
        raise


@contextmanager
def opened(source: Source, currency: str | None) -> Iterator[DeckFiles]:
    with TemporaryDirectory(prefix="photocracy-") as scratch:
        unpack = partial(open_deck_files, reserve=disk.RESERVE_BYTES)
        try:
            unpacked = isolated_in_steps(unpack, source, Path(scratch), currency, progress=lambda done, total: None)
        except BadDeckFiles as error:
            raise Refused(str(error)) from None
        except Overrun as overrun:
            raise Refused(_("The files could not be unpacked: %(cause)s.") % {"cause": overrun}) from None
        yield unpacked


def import_cards(order: Import, unpacked: DeckFiles, progress: Progress) -> Edition:
    size = sum(path.stat().st_size for path in unpacked.paths.values())
    disk_room.wait_for(size + len(unpacked.paths) * disk_room.RENDITION_BYTES)
    entries = [_with_earlier_details(entry, order.draft) for entry in unpacked.contents.cards]
    artwork = "" if order.draft else _store_artwork(unpacked)
    cards, failed = {}, []
    order.report(0, len(entries))
    for index, entry in enumerate(entries):
        try:
            cards[_develop(Card(files_id=cleanup.files_id(order, index)), entry, unpacked)] = entry
        except (UnreadableScan, Overrun) as error:
            failed.append(asdict(entry) | {"reason": str(error)})
        order.report(index + 1, len(entries))
        progress(index + 1, len(entries))
    if failed and not cards:
        raise Refused(_("None of the pictures could be imported. %(file)s: %(reason)s") % failed[0])
    _find_lookalikes(list(order.draft.cards.all()) if order.draft else [], list(cards))
    draft = _record(order, unpacked, cards, failed, artwork)
    cleanup.drop_chunks(order)
    return draft


def refuse(order: Import, reason: str) -> None:
    Import.objects.filter(pk=order.pk, state=State.WORKING).update(state=State.FAILED, reason=reason)
    cleanup.delete_unused_files(order)


@contextmanager
def _assembled(order: Import) -> Iterator[Source]:
    with TemporaryDirectory(prefix="photocracy-") as folder:
        paths = {}
        for file in order.files.all():
            paths[file.file_name] = Path(folder, str(file.pk))
            chunks.assemble(file, paths[file.file_name])
        yield paths


def _require_room(order: Import, paths: Iterable[Path]) -> None:
    """A ZIP may hold far more than was sent. What was sent is counted already, and goes once this is done."""
    sent = sum(order.files.values_list("size", flat=True))
    # A command sends nothing, and knows no quota.
    if order.user and 0 < sent < (size := sum(path.stat().st_size for path in paths)):
        require_room(size, room_left(order.user) + sent)


def _with_earlier_details(entry: CardEntry, draft: Edition | None) -> CardEntry:
    """A picture that failed, and now comes again on its own, gets what its row said the first time."""
    if draft and not entry.films and (was := _failure_mended_by(entry, draft)):
        texts = {name: was[name] for name in ("photographer", "title", "description", "licence")}
        return replace(entry, films=tuple(was["films"]), framing=Framing.from_json(was["framing"]), **texts)
    return entry


def _failure_mended_by(entry: CardEntry, draft: Edition) -> dict[str, Any] | None:
    """The one of the same path or, if only one has it, of the same stem. A guess could give the wrong credit."""
    alike = [was for was in draft.failed if _stem(was["file"]) == _stem(entry.file)]
    found = [was for was in alike if fold(was["file"]) == fold(entry.file)] or alike
    return found[0] if len(found) == 1 else None


def _stem(file: str) -> str:
    return PurePosixPath(fold(file).replace("\\", "/")).stem


def _store_artwork(unpacked: DeckFiles) -> str:
    if (name := unpacked.contents.design.artwork) in unpacked.missing:
        raise Refused(f"{name}: {unpacked.missing[name]}")
    return name and store_artwork(unpacked.paths[name])


def _develop(card: Card, entry: CardEntry, unpacked: DeckFiles) -> Card:
    if entry.file in unpacked.missing:
        raise UnreadableScan(unpacked.missing[entry.file])
    path, original = unpacked.paths[entry.file], f"{card.folder}/original"
    formats.check_bytes(path.stat().st_size)
    rendered = isolated(operations.render, [operations.Layer(path, Recipe())])
    files.store(original, path)
    for size, content in rendered.files.items():
        files.write(card.file(size), content)
    card.width, card.height, card.likeness = rendered.width, rendered.height, rendered.likeness
    card.title, card.description, card.framing = entry.title, entry.description, entry.framing.to_json()
    card.photographer, card.licence = entry.photographer, entry.licence
    layer = {"file": original, "recipe": Recipe().to_json(), "placement": Placement().to_json()}
    card.source = {"blend": "", "layers": [layer]}
    return card


def _find_lookalikes(present: list[Card], new: list[Card]) -> None:
    cards = [card for card in present if card.likeness] + new
    for one, other in isolated(likeness.near_duplicates, [bytes(card.likeness) for card in cards]) if new else []:
        cards[other].looks_like = cards[one].files_id


@transaction.atomic
def _record(
    order: Import, unpacked: DeckFiles, cards: dict[Card, CardEntry], failed: list[dict[str, Any]], artwork: str
) -> Edition:
    if order.user:
        lock_quota(order.user)
    if not Import.objects.filter(pk=order.pk, state=State.WORKING).update(state=State.DONE):
        raise Refused(_("This import has ended already."))
    _require_room(order, [unpacked.paths[entry.file] for entry in cards.values()])  # the room may have gone meanwhile
    draft = lock_draft(order.draft) if order.draft else _new_draft(order, unpacked.contents, artwork)
    if draft.currency == NO_CURRENCY:
        if draft.pk and digits(unpacked.contents.currency) != digits(NO_CURRENCY):
            draft.films.update(is_priced=False)  # 9.50 is stored as 950, which is not 950 yen
        draft.currency = unpacked.contents.currency
    mended = {_stem(entry.file) for entry in unpacked.contents.cards}
    answered = [_failure_mended_by(entry, draft) for entry in unpacked.contents.cards]
    draft.failed = [was for was in draft.failed if was not in answered] + failed
    draft.unlisted = [name for name in draft.unlisted if _stem(name) not in mended] + unpacked.unlisted
    draft.save()
    films = list_films(draft, unpacked.contents.films)
    for number, card in enumerate(cards, draft.cards.count() + 1):
        card.edition, card.number = draft, number
    add_cards({card: [films[film_key(name)] for name in entry.films] for card, entry in cards.items()})
    if order.user:
        Original.objects.bulk_create(
            Original(files_id=card.files_id, importer=order.user, size=unpacked.paths[entry.file].stat().st_size)
            for card, entry in cards.items()
        )
    Import.objects.filter(pk=order.pk).update(draft=draft)
    return draft


def _new_draft(order: Import, contents: Contents, artwork: str) -> Edition:
    if not contents.cards:
        raise Refused(_("There are no pictures here. Import an archive, or pictures with cards.csv and prices.csv."))
    if Deck.objects.filter(slug=order.slug).exists():
        raise Refused(_("There is a deck “%(slug)s” already.") % {"slug": order.slug})
    title, design = order.title or contents.title or order.name, contents.design
    deck = Deck.objects.create(
        slug=order.slug or free_slug(Deck, title, "deck"),
        title=title,
        description=contents.description,
        credits=contents.credits,
        visibility=order.visibility,
    )
    deck.organisers.set([order.user] if order.user else [])
    look = {"full_bleed": design.full_bleed, "colour": design.colour, "pattern": design.pattern, "artwork": artwork}
    return Edition(deck=deck, currency=NO_CURRENCY, card_size=design.size, **look)
