"""Each page of a call at 20,000 pictures, 2,000 members and 500,000 votes, beside the same page at a tenth of that."""

import time
from statistics import median
from typing import Any

from django.db import connection, reset_queries, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.voting_site import fill_round, signed_in
from curation.models import Membership, PictureFilm, Role
from images.models import Layer, Scan
from runtime.database import prepare_database
from tests.factories import PRICES, make_film
from tests.photocracy.world import ROUTES
from voting import actions
from voting.models import Round

REPEATS = 9
WHILE_VOTING = """home call call-settings curation:my-pictures curation:my-film-index curation:choose-to-combine
curation:pictures curation:picture curation:editor curation:film-index curation:index-card curation:people curation:log
voting:rounds voting:change-round voting:light-table voting:own-votes"""
WHILE_COUNTING = "call voting:rounds voting:preview"
WHILE_DISCUSSING = """home call voting:rounds voting:result voting:board voting:deck voting:picture voting:meeting
prints design crop finalise"""


def measure() -> dict[str, Any]:
    prepare_database()
    rounds = [fill_round(2_000, 50_000), fill_round(20_000, 500_000)]
    organisers = [add_scans_and_organiser(round) for round in rounds]
    clients = [signed_in(organiser) for organiser in organisers]
    figures = {"voting": {name: compare(name, rounds, clients) for name in WHILE_VOTING.split()}}
    for phase, step, names in [
        ("counting", actions.close_round, WHILE_COUNTING),
        ("discussing", actions.publish, WHILE_DISCUSSING),
    ]:
        for round, organiser in zip(rounds, organisers, strict=True):
            step(organiser, round)
            round.refresh_from_db()
        figures[phase] = {name: compare(name, rounds, clients) for name in names.split()}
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


def compare(name: str, rounds: list[Round], clients: list[Client]) -> dict[str, Any]:
    """The two take turns, so that whatever else the machine is doing slows both alike."""
    pairs = [(client, address(name, round)) for client, round in zip(clients, rounds, strict=True)]
    first = [round(time_page(*pair)) for pair in pairs]  # which also fills whatever is cached
    queries = [count_queries(*pair) for pair in pairs]
    small, large = map(median, zip(*([time_page(*pair) for pair in pairs] for _ in range(REPEATS)), strict=True))
    return {"ms": [round(small), round(large)], "ratio": round(large / small, 1), "queries": queries, "first_ms": first}


def address(name: str, round: Round) -> str:
    picture = round.call.memberships.earliest("pk").pictures.earliest("pk")  # one of the organiser's own
    values = {"slug": round.call.slug, "round_id": round.pk, "picture_id": picture.pk}
    return reverse(name, kwargs={parameter: values[parameter] for parameter in ROUTES[name]})


def count_queries(client: Client, url: str) -> int:
    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        if (status := client.get(url).status_code) != 200:
            raise RuntimeError(f"{url} was answered with {status}")
    return len(queries)


def time_page(client: Client, url: str) -> float:
    start = time.perf_counter()
    client.get(url)
    return (time.perf_counter() - start) * 1000
