from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from members.models import User
from photocracy.backup.writing import write_backup
from runtime.database import applied_migrations, connect, prepare_database


class Command(BaseCommand):
    help = "Write the database and all files as one consistent archive. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.resolve().is_relative_to(settings.MEDIA_ROOT):
            raise CommandError(f"{file} lies among the files that it would hold. Choose another folder.")
        connect()
        if not applied_migrations():  # any other is copied unmigrated, or its backup would be no way back
            prepare_database()
        if not User.objects.exists():
            doubt = f"The site in {settings.DATA_FOLDER} has no members. Is PHOTOCRACY_DATA right?"
            if file.exists():
                raise CommandError(f"{doubt} {file} is left as it is.")
            self.stderr.write(doubt)
        try:
            count = write_backup(file)
        except OSError as error:
            raise CommandError(f"No backup was written to {file}: {error.strerror or error}.") from None
        except DatabaseError as error:
            raise CommandError(f"No backup was written to {file}: {error}.") from None
        self.stdout.write(f"Backed up the database and {count} files to {file}.")
