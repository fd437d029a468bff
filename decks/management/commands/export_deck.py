from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import get_supported_language_variant

from decks.exporting import write_export
from decks.formats import OFFERINGS
from decks.management.progress import Tenths
from decks.models import Deck, Edition
from decks.printing.deck import USUAL_STOCK_MM, Paper, Size
from runtime.database import prepare_database
from runtime.isolation import Overrun
from runtime.refusals import Refused
from runtime.scratch import scratch_folder


class Command(BaseCommand):
    help = "Write a deck's print files or its archive, and print the file's path."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the last part of the deck's address")
        parser.add_argument("--format", required=True, metavar="F", help=", ".join(OFFERINGS))
        parser.add_argument("--size", metavar="|".join(Size), help="the deck's own by default")
        parser.add_argument("--out", required=True, type=Path, metavar="PATH")
        parser.add_argument("--edition", type=int, metavar="N", help="the latest by default")
        parser.add_argument(
            "--back-offset", nargs=2, type=float, default=(0, 0), metavar=("RIGHT", "UP"), help="mm, for home sheets"
        )
        parser.add_argument("--sheets-url", default="", metavar="URL", help="where the tts sheets will be")
        parser.add_argument("--paper", choices=list(map(str, Paper)), default="a4", help="default: %(default)s")
        parser.add_argument("--stock", type=float, default=USUAL_STOCK_MM, metavar="MM", help="one card's thickness")
        parser.add_argument("--language", metavar="CODE", help="the deck's own by default")

    def handle(self, *args: Any, slug: str, format: str, size: str | None, out: Path, **options: Any) -> None:
        if format not in OFFERINGS:
            raise CommandError(f"There is no format “{format}”. Choose one of {', '.join(OFFERINGS)}.")
        if size not in {None, *Size}:
            raise CommandError(f"There is no size “{size}”. Choose one of {', '.join(Size)}.")
        if out.is_dir():
            raise CommandError(f"{out} is a folder. Give --out the name of a file.")
        edition = find_edition(slug, options["edition"])
        chosen = {"back_offset_mm": options["back_offset"], "sheets_url": options["sheets_url"]}
        chosen |= {
            "paper": options["paper"],
            "stock_mm": options["stock"],
            "language": find_language(options["language"]),
        }
        try:
            # Beside its place, so that the file arrives whole or not at all.
            with scratch_folder(out.absolute().parent) as folder:
                unfinished, size = Path(folder, "export"), size or self.usual_size(edition, format)
                write_export(edition, format, chosen | {"size": size}, unfinished, Tenths(self.stderr))
                unfinished.replace(out)
        except OSError as error:
            raise CommandError(f"Cannot write {out}: {error.strerror}.") from None
        except (Refused, Overrun) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(str(out))

    def usual_size(self, edition: Edition, format: str) -> str:
        size = OFFERINGS[format].usual_size(edition) if OFFERINGS[format].sizes else edition.card_size
        if size != edition.card_size:
            self.stderr.write(f"This printer has no {edition.card_size} cards, so these are {size}. See --size.", str)
        return size


def find_edition(slug: str, number: int | None) -> Edition:
    prepare_database()
    if not (deck := Deck.objects.filter(slug=slug).first()):
        raise CommandError(f"There is no deck “{slug}”. Give the last part of its address.")
    if not (latest := deck.editions.order_by("number").last()):
        raise CommandError(f"The deck “{slug}” is still a draft. Finish it in the browser first.")
    if number is not None and not 1 <= number <= latest.number:
        raise CommandError(f"The deck “{slug}” has no edition {number}. Its latest is {latest.number}.")
    return deck.editions.get(number=number) if number else latest


def find_language(code: str | None) -> str | None:
    try:
        return code and get_supported_language_variant(code.lower())
    except LookupError:
        known = ", ".join(known[:2] for known, _name in settings.LANGUAGES)
        raise CommandError(f"There is no language “{code}”. Choose one of {known}.") from None
