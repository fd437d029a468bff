"""Each page of a call at 20,000 pictures, 2,000 members and 500,000 votes, beside the same page at a tenth of that."""

import time
from pathlib import Path
from statistics import median
from typing import Any

from django.db import connection, transaction
from django.urls import reverse

from benchmarks.voting_site import fill_round
from curation.models import Membership, PictureFilm, Role
from images.models import Layer, Scan
from runtime.database import prepare_database
from tests.factories import PRICES, make_film
from tests.photocracy.world import ROUTES
from tests.servers import Site
from tests.visitor import Visitor
from voting import actions
from voting.models import Round

REPEATS = 9
WHILE_VOTING = """home call call-settings curation:my-pictures curation:my-film-index curation:choose-to-combine
curation:pictures curation:picture curation:editor curation:film-index curation:index-card curation:people curation:log
voting:rounds voting:change-round voting:light-table voting:own-votes"""
WHILE_COUNTING = "call voting:rounds voting:preview"
WHILE_DISCUSSING = """home call voting:rounds voting:result voting:board voting:deck voting:picture voting:meeting
prints design crop finalise"""


def measure(folder: Path) -> dict[str, Any]:
    prepare_database()
    rounds = [fill_round(2_000, 50_000), fill_round(20_000, 500_000)]
    site = Site(folder / "site.log")
    visitors = [Visitor(site, add_scans_and_organiser(round)) for round in rounds]
    try:
        site.start()
        figures = {"voting": {name: compare(name, rounds, visitors) for name in WHILE_VOTING.split()}}
        for phase, step, names in [
            ("counting", actions.close_round, WHILE_COUNTING),
            ("discussing", actions.publish, WHILE_DISCUSSING),
        ]:
            for round, visitor in zip(rounds, visitors, strict=True):
                step(visitor.member, round)
                round.refresh_from_db()
            figures[phase] = {name: compare(name, rounds, visitors) for name in names.split()}
    finally:
        site.stop()
    return figures


@transaction.atomic
def add_scans_and_organiser(round: Round) -> Membership:
    call = round.call
    films = [make_film(call, name) for name in PRICES]
    pictures = list(call.pictures.values_list("pk", "image", "photographer__user"))
    layers = [Layer(image_id=image, scan=Scan.new(owner_id=user, size=1)) for _pk, image, user in pictures]
    Scan.objects.bulk_create(layer.scan for layer in layers)
    Layer.objects.bulk_create(layers)
    PictureFilm.objects.bulk_create(PictureFilm(picture_id=row[0], film=films[n % 4]) for n, row in enumerate(pictures))
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    organiser = call.memberships.earliest("pk")
    organiser.role = Role.ORGANISER
    organiser.save()
    return organiser


def compare(name: str, rounds: list[Round], visitors: list[Visitor]) -> dict[str, Any]:
    """The two take turns, so that whatever else the machine is doing slows both alike."""
    pairs = [(visitor, address(name, round)) for visitor, round in zip(visitors, rounds, strict=True)]
    first = [round(time_page(*pair)) for pair in pairs]
    # Under new terms each time, a preview is counted afresh.
    queries = [f"?rule=score&seats=100&threshold={51 + n}" * (name == "voting:preview") for n in range(REPEATS)]
    turns = ([time_page(visitor, url + query) for visitor, url in pairs] for query in queries)
    small, large = map(median, zip(*turns, strict=True))
    return {"ms": [round(small), round(large)], "ratio": round(large / small, 1), "first_ms": first}


def address(name: str, round: Round) -> str:
    picture = round.call.memberships.earliest("pk").pictures.earliest("pk")  # one of the organiser's own
    values = {"slug": round.call.slug, "round_id": round.pk, "picture_id": picture.pk}
    return reverse(name, kwargs={parameter: values[parameter] for parameter in ROUTES[name]})


def time_page(visitor: Visitor, url: str) -> float:
    start = time.perf_counter()
    if (status := visitor.ask(url)[0]) != 200:
        raise RuntimeError(f"{url} was answered with {status}")
    return (time.perf_counter() - start) * 1000
