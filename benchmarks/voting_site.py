"""The parts of the voting benchmark that need a site."""

import io
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone
from PIL import Image
from playwright.sync_api import sync_playwright

from curation.models import Membership, Phase, Picture, Role
from darkroom import likeness
from darkroom.operations import RENDITIONS
from images import models as images
from members.models import User
from runtime import files
from runtime.database import prepare_database
from tests import programs
from tests.factories import image_bytes, make_call, make_member
from tests.servers import Site
from tests.voting.club import make_club
from voting import actions, tasks
from voting.actions.results import save_entries
from voting.models import Ballot, Round, Vote

PRESSES = 60
LOOK_MS = 400  # thirty times as quick as a real voter
VOTES_EACH = 250

# From the key's own time stamp until the frame that shows another picture has been drawn.
STOPWATCH = """() => {
  window.delays = [];
  addEventListener("keydown", (event) => {
    const shown = () => document.querySelector("#view img");
    const before = shown();
    const look = () => requestAnimationFrame(() => {
      if (!shown() || shown() === before) return look();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => delays.push(performance.now() - event.timeStamp);
      port2.postMessage(null);
    });
    look();
  }, true);
}"""


def time_keys(folder: Path) -> dict[str, float]:
    prepare_database()
    club = make_club(pictures=PRESSES + 1)
    store_grainy_renditions(club.pictures)
    address, site = club.open().get_absolute_url(), Site(folder / "site.log")
    session = signed_in(club.voters[0]).cookies[settings.SESSION_COOKIE_NAME]
    try:
        site.start()
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=programs.chromium()).new_page()
            page.context.add_cookies([{"name": session.key, "value": session.value, "url": site.url}])
            page.goto(site.url + address, wait_until="networkidle")
            page.evaluate(STOPWATCH)
            for _ in range(PRESSES):
                page.locator("#view img").wait_for()
                page.keyboard.press("y")
                page.wait_for_timeout(LOOK_MS)
            delays = page.evaluate("delays")
    finally:
        site.stop()
    return {"presses": len(delays), "p50_ms": round(median(delays), 1), "p95_ms": round(quantiles(delays, n=20)[-1], 1)}


def store_grainy_renditions(pictures: list[Picture]) -> None:
    for size, long_side in RENDITIONS.items():
        rendition = grainy_rendition(long_side)
        for picture in pictures:
            files.write(picture.image.file(size), rendition)


def grainy_rendition(long_side: int) -> bytes:
    smooth = np.asarray(Image.open(io.BytesIO(image_bytes(0, size=(long_side, long_side * 2 // 3)))))
    grain = np.random.default_rng(0).normal(0, 6, (*smooth.shape[:2], 1))
    saved = io.BytesIO()
    Image.fromarray((smooth + grain).clip(0, 255).astype(np.uint8)).save(saved, "WEBP", quality=86)
    return saved.getvalue()


def signed_in(member: Membership) -> Client:
    client = Client(SERVER_NAME="localhost")
    client.force_login(member.user)
    return client


@transaction.atomic
def fill_round(pictures: int, votes: int) -> Round:
    call, rng, now = make_call(Phase.VOTING), np.random.default_rng(0), timezone.now()
    users = User.objects.bulk_create(User(email=f"{call.slug}.{n}@example.org") for n in range(votes // VOTES_EACH))
    members = Membership.objects.bulk_create(Membership(call=call, user=user) for user in users)
    frames = images.Frame.objects.bulk_create(images.Frame() for _ in range(pictures))
    developed = {"state": "developed", "width": 3, "height": 2, "likeness_version": likeness.VERSION}
    shown = images.Image.objects.bulk_create(images.Image.new(frame=frame, **developed) for frame in frames)
    Picture.objects.bulk_create(
        Picture(call=call, photographer=members[n % len(members)], image=image, submitted_at=now)
        for n, image in enumerate(shown)
    )
    round = actions.open_round(make_member(call, Role.CURATOR), votes_each=300)
    entries, quality = list(round.entries.all()), rng.normal(size=pictures)
    for member in members:
        seen = rng.choice(pictures, VOTES_EACH, replace=False)
        cast = [
            (entries[n], int(yes))
            for n, yes in zip(seen, quality[seen] + rng.normal(size=VOTES_EACH) > 1.2, strict=True)
        ]
        with connection.cursor() as cursor:  # half a million model instances would take minutes
            insert = f"INSERT INTO {Vote._meta.db_table} (entry_id, voter_id, value, cast_at) VALUES (%s, %s, %s, %s)"
            stamp = connection.ops.adapt_datetimefield_value(now)
            cursor.executemany(insert, [(entry.pk, member.pk, yes, stamp) for entry, yes in cast])
        for entry, yes in cast:
            entry.vote_count += 1
            entry.points += yes
            entry.fans, entry.critics = entry.points, entry.vote_count - entry.points
    save_entries(entries, "vote_count", "points", "fans", "critics")
    Ballot.objects.bulk_create(Ballot(round=round, voter=member, votes=VOTES_EACH) for member in members)
    tasks.rank_again(round)
    tasks.aim_queue.run(round.pk)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have by now
    return round
