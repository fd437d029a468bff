from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from photocracy.backup import BadBackup
from photocracy.backup.restoring import restore_backup
from runtime.database import prepare_database


class Command(BaseCommand):
    help = "Check a backup, and fill an empty site of either size from it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        prepare_database()
        try:
            count = restore_backup(file)
        except BadBackup as error:
            raise CommandError(f"{file} was not restored. {error}") from None
        except OSError as error:
            raise CommandError(f"{file} was not restored: {error.strerror or error}.") from None
        self.stdout.write(f"Restored the database and {count} files from {file}.")
