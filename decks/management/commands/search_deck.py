import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from decks.management.progress import Tenths
from decks.models import Deck, Edition
from decks.queries import latest_editions
from runtime.database import prepare_database
from runtime.isolation import Overrun
from subjects import describing, seeing
from subjects.queries import rank


class Command(BaseCommand):
    help = "Search a deck's latest edition by what its pictures show, and print a line of JSON for each query."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("queries", nargs="+", metavar="QUERY", help="put a query of several words in quotes")
        parser.add_argument("--limit", type=int, default=10, metavar="N", help="cards a query (default: %(default)s)")

    def handle(self, *args: Any, slug: str, queries: list[str], limit: int, **options: Any) -> None:
        if limit < 1:
            raise CommandError("--limit must be 1 or more.")
        prepare_database()
        if not (edition := latest_editions(Deck.objects.filter(slug=slug)).first()):
            raise CommandError(f"There is no finished deck “{slug}”.")
        if not seeing.has_model():
            raise CommandError(f"The model is not in {settings.MODEL_FOLDER}. Run `photocracy fetch_model` first.")
        numbers = dict(edition.cards.values_list("pk", "number"))
        try:
            self.describe(edition)
            for query in queries:
                cards = [numbers[match.pk] for match in rank(edition.cards.all(), query)[:limit]]
                self.stdout.write(json.dumps({"query": query, "cards": cards}))
        except Overrun as error:
            raise CommandError(f"The model failed: {error}") from None

    def describe(self, edition: Edition) -> None:
        waiting = describing.undescribed().filter(pk__in=edition.cards.values("image"))
        total, tell = waiting.count(), Tenths(self.stderr)
        while images := list(waiting[: describing.BATCH]):  # asked afresh, since a worker may be at it too
            describing.describe(images)
            tell(total - waiting.count(), total)
