import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from photocracy import server
from photocracy.demo import photographs, seeding
from photocracy.demo.urls import sign_in_path
from runtime.database import prepare_database


class Command(BaseCommand):
    help = "Serve a throw-away site with a call in each phase and a finished deck. The real site's data is not touched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--photos", type=Path, metavar="DIR", help="photographs to use, in place of generated ones")
        parser.add_argument("--port", default=8000, type=server.port_number, help="default: %(default)s")

    def handle(self, *args: Any, photos: Path | None, port: int, **options: Any) -> None:
        if settings.ROOT_URLCONF != "photocracy.demo.urls":
            raise CommandError("Start the demo as `photocracy demo`, which gives it a data folder of its own.")
        if photos and not photos.is_dir():
            raise CommandError(f"--photos: {photos} is not a folder.")
        with server.until_stopped(), server.bind("127.0.0.1", port) as listener:
            prepare_database()
            print("Reading the photographs…" if photos else "Drawing pictures…", file=sys.stderr)
            users = seeding.seed(photographs.gather(photos))
            print("Ready. Sign in with any of these links; Ctrl-C ends the demo and deletes it.", file=sys.stderr)
            for role, user in users.items():
                self.stdout.write(f"{role + ':':<14}{server.address_of(listener)}{sign_in_path(user)}")
            self.stdout.flush()
            server.serve(listener)
