from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from photocracy.celery import run_worker
from runtime.database import prepare_database
from runtime.models import Lane
from subjects.fetching import follow_other_machines

# Mail takes no processor, so it needs threads of its own but no process.
LANES = {"quick": [Lane.QUICK, Lane.MAIL], "heavy": [Lane.HEAVY]}


class Command(BaseCommand):
    help = "Run Celery's worker and schedule, in the services size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lane", choices=LANES, help="work on one kind of job only (default: both)")

    def handle(self, *args: Any, lane: str | None, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Without DATABASE_URL and REDIS_URL, `photocracy serve` has its own worker.")
        prepare_database()
        follow_other_machines()
        run_worker(LANES[lane] if lane else Lane.values)
