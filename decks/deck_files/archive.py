"""Writes the `archive` format."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from darkroom.errors import UnreadableScan
from decks.deck_files import manifest
from decks.deck_files.anonymous import anonymous_jpeg
from decks.deck_files.contents import Contents
from decks.printing.deck import BadExport, PrintCard
from runtime.isolation import Progress
from translations import gettext as _

ARTWORK = "back.jpg"


def write_archive(
    contents: Contents, edition: int, cards: Sequence[PrintCard], artwork: Path | None, out: Path, progress: Progress
) -> None:
    """`cards` has the negatives of each card in `contents`. The same edition always gives the same bytes."""
    contents = replace(contents, design=replace(contents.design, artwork=ARTWORK if artwork else ""))
    with ZipFile(out, "w") as archive:
        archive.writestr(_entry(manifest.NAME), manifest.write_manifest(contents, edition), ZIP_DEFLATED)
        if artwork:
            archive.writestr(_entry(ARTWORK), artwork.read_bytes())
        for done, (entry, card) in enumerate(zip(contents.cards, cards, strict=True), 1):
            try:
                archive.writestr(_entry(entry.file), anonymous_jpeg(card.negatives, card.blend))
            except UnreadableScan as error:
                raise BadExport(_("Card %(number)d: %(cause)s") % {"number": card.number, "cause": error}) from None
            progress(done, len(cards))


def picture_name(number: int) -> str:
    return f"pictures/{number:04}.jpg"


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)  # with a fixed date
    entry.external_attr = 0o644 << 16
    return entry
