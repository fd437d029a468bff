"""A call whose deadline has passed, and short ways through its vote."""

import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle

from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from curation.models import Call, Membership, Phase, Picture, Role
from runtime.refusals import Refused
from tests.factories import make_call, make_member, make_picture
from voting import actions


@dataclass
class Club:
    call: Call
    curator: Membership  # an organiser, without pictures
    voters: list[Membership]  # without pictures
    photographers: list[Membership]
    pictures: list[Picture]

    def url(self, name, *arguments):
        return reverse(f"voting:{name}", args=[self.call.slug, *(getattr(each, "pk", each) for each in arguments)])

    def open(self, **setup):
        return actions.open_round(self.curator, **setup)

    def vote(self, round, yeses):
        """Every voter judges the first pictures, and each of those gets its number of yeses."""
        for number, voter in enumerate(self.voters):
            verdicts = {picture.pk: int(number < wanted) for picture, wanted in zip(self.pictures, yeses, strict=False)}
            assert not actions.cast_votes(round, voter, verdicts)

    def publish(self, round, **terms):
        actions.close_round(self.curator, round)
        actions.publish(self.curator, round, **terms)
        return round

    def decide(self, yeses, **terms):
        round = self.open()
        self.vote(round, yeses)
        return self.publish(round, **terms)

    def places(self):
        found = dict(self.call.pictures.values_list("pk", "placement__place"))
        return [found[picture.pk] or "out" for picture in self.pictures]

    def reasons(self, round):
        found = dict(round.entries.values_list("picture", "reason"))
        return [found.get(picture.pk) for picture in self.pictures]

    def log(self):
        return [entry.text for entry in self.call.log.reverse()]


def make_club(pictures=5, voters=3, photographers=1, phase=Phase.VOTING, **fields):
    call = make_call(phase, **fields)
    authors = [make_member(call) for _ in range(photographers)]
    entered = [make_picture(author) for author, _ in zip(cycle(authors), range(pictures))]
    return Club(call, make_member(call, Role.ORGANISER), [make_member(call) for _ in range(voters)], authors, entered)


def cast_vote(round, voter, picture, verdict):
    if refusals := actions.cast_votes(round, voter, {picture.pk: verdict}):
        raise Refused(refusals[picture.pk])


def set_status(picture, status):
    Picture.objects.filter(pk=picture.pk).update(status=status)


def words(response):
    """A page's text, without its markup."""
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def recount(path, rule, seats=None):
    output = io.StringIO()
    call_command(
        "recount", str(path), f"--rule={rule}", *([] if seats is None else [f"--seats={seats}"]), stdout=output
    )
    return json.loads(output.getvalue())


def send_votes(client, club, round, **body):
    return client.post(club.url("vote", round), body, "application/json", headers={"Accept": "application/json"})


def ask(client, url, **data):
    """Post as a live page does."""
    return client.post(url, data, headers={"Accept": "application/json"})


def aside(action, *arguments, **options):
    """Run an action in another thread. Playwright's event loop is in this one, where Redis cannot be told of it."""

    def run():
        try:
            return action(*arguments, **options)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()
