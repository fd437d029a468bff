import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from images.tasks import catch_up_if_behind
from members.owner import setup_path
from photocracy import server
from runtime.database import prepare_database
from subjects.fetching import follow_other_machines


class Command(BaseCommand):
    help = "Serve the site. Without DATABASE_URL and REDIS_URL this one process is all that it needs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", default=8000, type=server.port_number, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with server.until_stopped(), server.bind(host, port) as listener, server.sole_server():
            prepare_database()
            catch_up_if_behind()
            follow_other_machines()
            address = server.address_of(listener)
            if path := setup_path():
                self.stdout.write(f"Create the owner's account with this one-time link: {address}{path}")
            self.stdout.write(f"Photocracy is at {address}/")
            self.stdout.flush()
            if nearby := server.address_on_the_network(listener):
                print(f"From other devices, try {nearby}/ or this machine's IP address.", file=sys.stderr)
            server.serve(listener)
