"""Turns imported files into cards of a draft. It runs in a job or a command, and is safe to repeat."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from functools import cache, partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import transaction

from curation.slugs import free_slug
from darkroom import formats
from darkroom.errors import UnreadableScan
from darkroom.recipe import Recipe
from decks import cleanup
from decks.actions.designs import store_artwork
from decks.actions.drafts import list_films, lock_draft
from decks.actions.publishing import add_cards
from decks.deck_files.anonymous import anonymous_jpeg
from decks.deck_files.contents import BadDeckFiles, CardEntry, Contents
from decks.deck_files.listing import fold
from decks.deck_files.opening import DeckFiles, Source, open_deck_files
from decks.models import Card, Deck, Edition, Import, State
from decks.printing.deck import Framing, Negative
from films.catalogue import film_key
from films.money import NO_CURRENCY, digits
from images import developing, disk_room, lookalikes, renditions, takedowns, uploads
from images.models import Image, Layer
from images.quota import require_room, room_left
from members.policy import lock_quota
from runtime import disk
from runtime.isolation import Crashed, Overrun, Progress, isolated, isolated_in_steps
from runtime.outages import NO_ROOM
from runtime.refusals import Refused
from translations import gettext as _

Developed = tuple[CardEntry, Layer | None]


def room_to_import(sent: int) -> int:
    """On the disk, beside the chunks. A ZIP is there once more, unpacked."""
    return sent + disk_room.to_develop(sent)


def import_uploaded(deck_import: Import) -> None:
    disk_room.wait_for(room_to_import(sum(deck_import.uploads.values_list("size", flat=True))))
    currency = deck_import.draft.currency if deck_import.draft and deck_import.draft.currency != NO_CURRENCY else None
    try:
        with _assembled(deck_import) as source, opened(source, currency) as unpacked:
            _require_room(deck_import, unpacked.paths.values())
            import_cards(deck_import, unpacked, lambda done, total: None)
    except Refused as refusal:
        refuse(deck_import, str(refusal))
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
        except Crashed:
            raise
        except Overrun as overrun:
            raise Refused(_("The files could not be unpacked: %(cause)s.") % {"cause": overrun}) from None
        yield unpacked


def import_cards(deck_import: Import, unpacked: DeckFiles, progress: Progress) -> Edition:
    size = sum(path.stat().st_size for path in unpacked.paths.values())
    disk_room.wait_for(size + len(unpacked.paths) * disk_room.RENDITION_BYTES)
    entries = [_with_earlier_details(entry, deck_import.draft) for entry in unpacked.contents.cards]
    artwork = "" if deck_import.draft else _store_artwork(unpacked)
    cards: list[Developed] = []
    failed = []
    deck_import.report(0, len(entries))
    for index, entry in enumerate(entries):
        try:
            cards.append((entry, _develop(deck_import, index, entry, unpacked)))
        except (UnreadableScan, Refused) as error:
            failed.append(asdict(entry) | {"reason": str(error)})
        deck_import.report(index + 1, len(entries))
        progress(index + 1, len(entries))
    if failed and not cards:
        raise Refused(_("None of the pictures could be imported. %(file)s: %(reason)s") % failed[0])
    draft = _record(deck_import, unpacked, cards, failed, artwork)
    cleanup.delete_unused_files(deck_import)
    lookalikes.find_among(Image.objects.filter(cards__edition=draft), draft)
    return draft


def refuse(deck_import: Import, reason: str) -> None:
    Import.objects.filter(pk=deck_import.pk, state=State.WORKING).update(state=State.FAILED, reason=reason)
    cleanup.delete_unused_files(deck_import)


@contextmanager
def _assembled(deck_import: Import) -> Iterator[Source]:
    with TemporaryDirectory(prefix="photocracy-") as folder:
        paths = {}
        for file in deck_import.uploads.all():
            paths[file.file_name] = Path(folder, str(file.pk))
            uploads.assemble(file, paths[file.file_name])
        yield paths


def _require_room(deck_import: Import, paths: Iterable[Path]) -> None:
    """A ZIP may hold far more than was sent. What was sent is counted already, and goes once this is done."""
    sent = sum(deck_import.uploads.values_list("size", flat=True))
    # A command sends nothing, and knows no quota.
    if deck_import.user and 0 < sent < (size := sum(path.stat().st_size for path in paths)):
        require_room(size, room_left(deck_import.user) + sent)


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


def _develop(deck_import: Import, index: int, entry: CardEntry, unpacked: DeckFiles) -> Layer | None:
    """None for the blank that a takedown has left."""
    if entry.file in unpacked.missing:
        raise UnreadableScan(unpacked.missing[entry.file])
    path = unpacked.paths[entry.file]
    formats.check_bytes(path.stat().st_size)
    # An archive of release 0.1 does not mark its blanks.
    if entry.taken_down or (not entry.photographer and _is_the_placeholder(path)):
        return None
    details = {"owner_id": deck_import.user_id, "file_name": PurePosixPath(entry.file).name[-255:], "is_imported": True}
    scan = uploads.store_scan(path, pk=cleanup.scan_id(deck_import, index), **details)
    return developing.develop_new(scan, path, [Recipe()])[0]


def _is_the_placeholder(path: Path) -> bool:
    return path.stat().st_size == len(_placeholder_jpeg()) and path.read_bytes() == _placeholder_jpeg()


@cache
def _placeholder_jpeg() -> bytes:
    return isolated(anonymous_jpeg, [Negative(renditions.placeholder())])


def _card(draft: Edition, number: int, entry: CardEntry, layer: Layer | None) -> Card:
    texts = {name: getattr(entry, name) for name in ("photographer", "title", "description", "licence")}
    image = layer.image if layer else takedowns.new_blank()
    return Card(edition=draft, number=number, image=image, framing=entry.framing.to_json(), **texts)


@transaction.atomic
def _record(
    deck_import: Import, unpacked: DeckFiles, cards: list[Developed], failed: list[dict[str, Any]], artwork: str
) -> Edition:
    if deck_import.user:
        lock_quota(deck_import.user)
    if not Import.objects.filter(pk=deck_import.pk, state=State.WORKING).update(state=State.DONE):
        raise Refused(_("This import has ended already."))
    _require_room(
        deck_import, [unpacked.paths[entry.file] for entry, _layer in cards]
    )  # the room may have gone meanwhile
    draft = lock_draft(deck_import.draft) if deck_import.draft else _new_draft(deck_import, unpacked.contents, artwork)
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
    developing.record([layer for _entry, layer in cards if layer])
    add_cards(
        {
            _card(draft, number, entry, layer): [films[film_key(name)] for name in entry.films]
            for number, (entry, layer) in enumerate(cards, draft.cards.count() + 1)
        }
    )
    Import.objects.filter(pk=deck_import.pk).update(draft=draft)
    return draft


def _new_draft(deck_import: Import, contents: Contents, artwork: str) -> Edition:
    if not contents.cards:
        raise Refused(_("There are no pictures here. Import an archive, or pictures with cards.csv and prices.csv."))
    if Deck.objects.filter(slug=deck_import.slug).exists():
        raise Refused(_("There is a deck “%(slug)s” already.") % {"slug": deck_import.slug})
    title, design = deck_import.title or contents.title or deck_import.name, contents.design
    deck = Deck.objects.create(
        slug=deck_import.slug or free_slug(Deck, title, "deck"),
        title=title,
        description=contents.description,
        credits=contents.credits,
        language=contents.language if contents.language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE,
        visibility=deck_import.visibility,
    )
    deck.organisers.set([deck_import.user] if deck_import.user else [])
    look = {"full_bleed": design.full_bleed, "colour": design.colour, "pattern": design.pattern, "artwork": artwork}
    look |= {"white_border": design.white_border, "names_photographers": design.names_photographers}
    return Edition(deck=deck, currency=NO_CURRENCY, card_size=design.size, **look)
