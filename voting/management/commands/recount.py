import json
import re
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from voting.management.arguments import at_least
from voting.records.reading import read_record
from voting.records.record import RULES, BadRecord


class Command(BaseCommand):
    help = "Count a round's totals (CSV) or ballots (.pb) again, without the cap per photographer. Prints JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--rule", choices=RULES, required=True)
        parser.add_argument("--seats", type=at_least(1), help="default: what the site's export says, or no limit")

    def handle(self, *args: Any, file: Path, rule: str, seats: int | None, **options: Any) -> None:
        try:
            record = read_record(file.read_bytes())
            chosen = record.recount(rule, seats or record.seats)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except BadRecord as error:
            raise CommandError(f"{file}: {error}") from None
        if not chosen.is_exhaustive:
            self.stderr.write("There were too many ways of breaking ties to try them all, so more ids may be tied.")
        self.stdout.write(json.dumps({"winners": _in_order(chosen.winners), "tied": _in_order(chosen.tied)}))


def _in_order(ids: Iterable[str]) -> list[str]:
    """Numbers go by value, and come before names."""
    return sorted(ids, key=lambda text: (0, len(text), text) if re.fullmatch("[0-9]+", text) else (1, 0, text))
