"""A card's picture, developed and separated for one kind of print, is kept for a while, for the next export.

A plate only saves time: whoever finds its row or its file gone develops the picture again. Backups leave the files out.
"""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.storage import default_storage
from django.db.models import Exists, F, OuterRef, Sum, Window
from django.utils import timezone

from decks.models import Card, Plate
from decks.printing.deck import Framing
from runtime import disk, files
from runtime.jobs import durable

KEPT = timedelta(days=7)  # since an export last used it
MOST_BYTES = 2 * 2**30  # for the whole site: a thousand cards for a press
SPARE_ROOM = 4 * 2**30  # with less, uploads need the disk more
SWEPT_EVERY = timedelta(hours=1)

logger = logging.getLogger(__name__)


class AtHand:
    """One export's plates, in a folder of its own, where no sweep takes them from under it."""

    def __init__(self, cards: Sequence[Card], setting: str | None, folder: Path) -> None:
        self.folder = folder
        self.plates = {card: _plate_of(card, setting) for card in cards if not card.is_taken_down} if setting else {}
        known = Plate.objects.in_bulk([plate.pk for plate in self.plates.values()])
        self.found = {card for card, plate in self.plates.items() if self._fetch(known.get(plate.pk), card)}
        Plate.objects.filter(pk__in=[self.plates[card].pk for card in self.found]).update(used_at=timezone.now())
        self.cards, self.done, self.room = cards, 0, MOST_BYTES

    def has(self, card: Card) -> bool:
        return card in self.found

    def path_of(self, card: Card) -> Path | None:
        return self.folder / str(card.pk) if card in self.plates else None

    def keep_first(self, count: int) -> None:
        """So many cards are printed. Keeping their plates at once lets an export that is killed go on from there."""
        for card in self.cards[self.done : count]:
            if path := self.path_of(card):
                self.room -= path.stat().st_size
                if card not in self.found and self.room >= 0:
                    _keep(self.plates[card], path)
                path.unlink()
        self.done = count

    def _fetch(self, plate: Plate | None, card: Card) -> bool:
        path = self.path_of(card)
        with suppress(FileNotFoundError):
            return bool(plate and path and path.write_bytes(files.read(plate.file)) == plate.size)
        return False


@contextmanager
def at_hand(cards: Sequence[Card], setting: str | None) -> Iterator[AtHand]:
    """`setting` is what `decks.printing` says of the faces that it will print, if any."""
    try:
        with TemporaryDirectory(prefix="photocracy-") as folder:
            yield AtHand(cards, setting, Path(folder))
    finally:
        sweep.run()  # a picture may have been taken down meanwhile, and a command has no worker


@durable("decks.sweep_plates")
def sweep() -> None:
    """Enqueue it after taking a picture down, or deleting published cards."""
    shown = Card.objects.not_taken_down().filter(image=OuterRef("image"))
    Plate.objects.filter(~Exists(shown)).delete()
    Plate.objects.filter(used_at__lt=timezone.now() - KEPT).delete()
    newest_first = Plate.objects.annotate(so_far=Window(Sum("size"), order_by=[F("used_at").desc(), "pk"]))
    Plate.objects.filter(pk__in=newest_first.filter(so_far__gt=MOST_BYTES).values("pk")).delete()
    stored = set(files.walk(Plate.FOLDER))  # before the rows, which others may be adding
    wanted = {plate.file for plate in Plate.objects.all()}
    for name in stored - wanted:
        default_storage.delete(name)
    if wanted:
        sweep.debounce(SWEPT_EVERY)


def _plate_of(card: Card, setting: str) -> Plate:
    """Unsaved. An image never changes, so with the crop and the setting it decides every pixel."""
    decided_by = repr((card.image_id, Framing.from_json(card.framing), setting))
    return Plate(hashlib.sha256(decided_by.encode()).hexdigest(), image=card.image_id)


def _keep(plate: Plate, path: Path) -> None:
    """The row comes first, so that a file without one is litter. The export goes on even if this fails."""
    room = disk.room_for_uploads()
    if room is not None and room < SPARE_ROOM:
        return
    plate.size, plate.used_at = path.stat().st_size, timezone.now()
    Plate.objects.bulk_create([plate], update_conflicts=True, unique_fields=["key"], update_fields=["size", "used_at"])
    sweep.debounce(SWEPT_EVERY)  # for the case of a kill
    try:
        files.store_finished(plate.file, path)
    except OSError as error:
        logger.warning("A card's picture could not be kept for the next export: %r", error)
