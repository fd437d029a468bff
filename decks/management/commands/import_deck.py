import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from curation.forms.calls import currency_choices
from curation.slugs import RESERVED
from decks import checks, cleanup, importing, queries
from decks.actions import drafts
from decks.management.progress import Tenths
from decks.models import FEWEST_CARDS, Deck, Edition, Import, Visibility
from images.models import Upload
from members.models import User
from runtime.database import prepare_database
from runtime.isolation import Overrun
from runtime.refusals import Refused

WORTH_LISTING = 40  # beyond that, a count says more than the cards' numbers


class Command(BaseCommand):
    help = "Import an archive, or a folder or ZIP of pictures with cards.csv and prices.csv, and finalise the deck."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, metavar="SOURCE")
        parser.add_argument("--slug", required=True, help="the last part of the deck's address")
        parser.add_argument("--title", default="", help="by default the archive's, or else the slug in words")
        parser.add_argument("--visibility", choices=Visibility.values, default=Visibility.CALL.value)
        parser.add_argument("--currency", type=str.upper, metavar="CODE", help="for prices that name none")
        parser.add_argument("--replace", action="store_true", help="discard an unfinished import of this slug")

    def handle(self, *args: Any, source: Path, slug: str, currency: str | None, **options: Any) -> None:
        check_arguments(source, slug, options["title"], currency)
        prepare_database()
        owner = User.objects.filter(is_owner=True, is_active=True).order_by("pk").first()
        name = re.sub("[-_]+", " ", slug).capitalize()
        deck_import = Import(user=owner, slug=slug, name=name, title=options["title"], visibility=options["visibility"])
        try:
            draft = self.import_cards(deck_import, source, currency, find_replaced(slug, options["replace"]))
            self.finalise(draft)
        except OSError as error:
            raise CommandError(f"{error.filename or source}: {error.strerror}.") from None
        except (Refused, Overrun) as error:
            raise CommandError(f"{source}: {error}") from None

    def import_cards(
        self, deck_import: Import, source: Path, currency: str | None, replaced: Edition | None
    ) -> Edition:
        with importing.opened(source.absolute(), currency) as unpacked:
            if (count := len(unpacked.contents.cards)) < FEWEST_CARDS:
                raise Refused(f"There are {count} cards here, and a deck needs at least {FEWEST_CARDS}.")
            with transaction.atomic():
                if replaced:
                    drafts.discard(replaced)
                deck_import.save()
                cleanup.forget_import.schedule(deck_import.begun_at + Upload.KEPT_UNFINISHED, str(deck_import.pk))
            try:
                return importing.import_cards(deck_import, unpacked, Tenths(self.stderr))
            finally:
                cleanup.delete_unused_files(deck_import)
                deck_import.delete()

    def finalise(self, draft: Edition) -> None:
        cards = queries.gallery(draft)
        for warning in checks.warnings(draft, cards):
            self.stderr.write(f"Warning: {describe(warning)}", str)
        if obstacles := checks.obstacles(draft, cards):
            found = "\n".join(map(describe, obstacles))
            raise CommandError(
                f"The deck is not final.\n{found}\nFill in what is missing at "
                f"{settings.SITE_URL}{draft.get_absolute_url()}, or mend the files and import them with --replace."
            )
        deck = drafts.publish_draft(draft).deck
        self.stdout.write(f"{deck.slug}: edition 1, {len(cards)} cards, {settings.SITE_URL}{deck.get_absolute_url()}")


def check_arguments(source: Path, slug: str, title: str, currency: str | None) -> None:
    if not source.exists():
        raise CommandError(f"{source}: there is no such file or folder.")
    if not re.fullmatch(r"[-\w]{1,80}", slug, re.ASCII) or slug in RESERVED:
        raise CommandError(f"“{slug}” cannot be a slug. Use up to 80 plain letters, digits and hyphens.")
    if len(title) > 120:
        raise CommandError("Keep the title to 120 characters.")
    if currency and currency not in dict(currency_choices()):
        raise CommandError(f"“{currency}” is not a currency. Give a three-letter code, such as EUR.")


def find_replaced(slug: str, may_replace: bool) -> Edition | None:
    if not (deck := Deck.objects.filter(slug=slug).first()):
        return None
    if deck.editions.exists():
        raise CommandError(f"There is a deck “{slug}” already. Choose another slug.")
    if not may_replace:
        raise CommandError(f"There is an unfinished import “{slug}”. Finish it in the browser, or add --replace.")
    return queries.draft_of(deck)


def describe(finding: checks.Finding) -> str:
    cards = [f"Cards {', '.join(map(str, finding.pictures))}."] if 0 < len(finding.pictures) <= WORTH_LISTING else []
    return "\n  ".join([finding.reason, *finding.lines, *cards])
