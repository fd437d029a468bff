import json
from argparse import ArgumentParser
from statistics import fmean
from typing import Any

import numpy as np
from django.core.management import BaseCommand, CommandError

from voting.management.arguments import at_least
from voting.tally.simulation import Club, hold_round, share_found

SETTINGS = {"pictures": 2000, "voters": 40, "votes_each": 300, "seats": 100, "minimum": 3, "runs": 10}
HABITS = {
    "sittings": "each voter casts all their votes in one go, in random order (default: all take turns of ten)",
    "uneven": "voters cast very different numbers of votes, and differ twice as much in harshness",
}


class Command(BaseCommand):
    help = "Deal and count made-up rounds as the site does, and print as JSON the share of the best that they find."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, default in SETTINGS.items():
            flag = f"--{name.replace('_', '-')}"
            parser.add_argument(flag, type=at_least(1), default=default, help="default: %(default)s")
        for name, meaning in HABITS.items():
            parser.add_argument(f"--{name}", action="store_true", help=meaning)
        parser.add_argument("--seed", type=at_least(0), default=0, help="default: %(default)s")

    def handle(self, *args: Any, seed: int, **options: Any) -> None:
        settings = {name: options[name] for name in [*SETTINGS, *HABITS]}
        if settings["seats"] > settings["pictures"]:
            raise CommandError(f"{settings['pictures']} pictures cannot fill {settings['seats']} seats: lower --seats.")
        club = Club(**{name: value for name, value in settings.items() if name != "runs"})
        rounds = (hold_round(club, rng) for rng in np.random.default_rng(seed).spawn(settings["runs"]))
        overlaps = [share_found(each, club.seats) for each in rounds]
        figures = {"overlap": round(fmean(overlaps), 4), "overlaps": [round(overlap, 4) for overlap in overlaps]}
        self.stdout.write(json.dumps(figures | settings | {"seed": seed}))
