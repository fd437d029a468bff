import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engines.contract import BadRecord
from games.engines.records import replay


class Command(BaseCommand):
    help = "Check every move of a game's record, and print where they lead as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the record, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            result = replay(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except BadRecord as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(json.dumps(result))
