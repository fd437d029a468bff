"""A site that release 0.1 left in the middle of everything.

`0.1-busy/site.zip` is its backup: a call in every phase, a strip, combinations, prints, a deck that is being grown and
corrected, an import, takedowns, a deleted account, two games in progress, and uploads, an edit and an import that wait
for their jobs. `expected.json` is what that release showed of it, and `archive.zip` its export of the grown deck.
"""

import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.urls import reverse

from curation import queries
from curation.actions import prints, recipes
from curation.models import Call, LogEntry, Picture, Submission
from darkroom.recipe import Recipe
from decks.actions.takedowns import take_down
from decks.models import Card, Deck, Import
from games.models import Move, Status, Table
from images import quota, sweeping
from images.models import SIZES, Image
from images.tasks import catch_up_if_behind
from members.models import User
from photocracy.personal.deleting import delete_account
from runtime import files, jobs
from runtime.models import Job
from tests.games.tables import fresh, move
from tests.released.test_released import cards_in
from tests.runtime.test_upgrading import database_in, old_site  # noqa: F401
from voting.models import Vote

BUSY = Path(__file__).parent / "0.1-busy"
EXPECTED = json.loads((BUSY / "expected.json").read_text("utf-8"))
# Ends as a power cut would, when the new rows have been written and not yet committed.
INTERRUPTED = """
import importlib, os, django
django.setup()
importlib.import_module("decks.migrations.0006_move_to_images").Move.move_jobs = lambda self: os._exit(9)
django.core.management.call_command("migrate", verbosity=0)
"""


def look(shown):
    return None if shown.image.is_blank else sha256(files.read(shown.image.file("large"))).hexdigest()[:16]


def titled(call, title):
    return Picture.objects.get(call__slug=call, title=title)


@pytest.fixture
def restored(transactional_db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    call_command("restore", BUSY / "site.zip")


def test_all_is_as_it_was_and_carries_on(restored, client_of, tmp_path):
    for picture in Picture.objects.with_films():
        status, was, films, roll, frame = EXPECTED["pictures"][str(picture.pk)]
        assert (picture.status, [film.name for film in picture.films], picture.frame) == (status, films, frame)
        assert look(picture) == (None if status == "taken-down" else was)
        assert picture.roll == roll or hasattr(picture, "carried")
    cards = Card.objects.select_related("image").prefetch_related("films")
    shown = {str(c.pk): [c.number, look(c), [film.name for film in c.films.all()], c.photographer] for c in cards}
    assert (shown, Picture.objects.count()) == (EXPECTED["cards"], len(EXPECTED["pictures"]))
    assert (Vote.objects.count(), Move.objects.count()) == (EXPECTED["votes"], EXPECTED["moves"])
    assert sorted({entry.text for entry in LogEntry.objects.all()}) == EXPECTED["log"]
    assert not Picture.objects.filter(title__startswith="Complained").exists()

    # Developed again from the scans, with no stored balance, each card has the very same bytes.
    call_command("export_deck", "grown", "--format", "archive", "--out", tmp_path / "again.zip")
    assert cards_in(tmp_path / "again.zip") == cards_in(BUSY / "archive.zip")

    stored = set(files.walk())
    sweeping.sweep.run()
    catch_up_if_behind()
    jobs.run_all()
    assert not Job.objects.exclude(error="").exists()
    assert {name.partition("/")[0] for name in stored - set(files.walk())} == {"uploads"}
    assert titled("growing", "Being turned").image.shape == (320, 480)
    assert titled("growing", "Being rescanned").image.width == 192
    assert titled("growing", "Arrived").image.is_developed
    assert Submission.objects.get(file_name="half.jpg").state == "receiving"
    assert Import.objects.get(title="Arriving").draft.cards.count() == 2
    developed = Image.objects.filter(state="developed")
    assert all(image.size == sum(len(files.read(image.file(size))) for size in SIZES) for image in developed)
    assert quota.stored_bytes() > 0.95 * sum(len(files.read(name)) for name in files.walk())

    for table in Table.objects.all():
        assert move(table, fresh(table).to_move[0]).status is Status.PLAYING
    owner = client_of(User.objects.get(is_owner=True))
    for call in Call.objects.all():
        for name in ("call", "curation:my-pictures", "curation:pictures", "curation:log", "voting:rounds", "prints"):
            assert owner.get(reverse(name, args=[call.slug]), follow=True).status_code == 200


def test_what_was_only_implied_is_now_data(restored):
    photographer = Call.objects.get(slug="finished").memberships.get(user__email="photographer@example.org")
    spring = photographer.user.rolls.get(name="Spring")
    in_order = [photographer.pictures.get(image=frame.image).title for frame in spring.frames.all()]
    assert in_order == ["Strip 1", "Strip 2", "Strip 3", "Edited"]
    assert len(queries.lookalikes(Call.objects.get(slug="voting"))) == 1
    assert Card.objects.filter(edition__deck__slug="imported", image__lookalike_group__isnull=False).count() == 2

    delete_account(User.objects.get(email="voter@example.org"))
    assert not [entry for entry in LogEntry.objects.all() if "Test voter" in f"{entry.text} {entry.values}"]

    prints.go_back_to_the_negative(titled("printing", "Has a print"))
    recipes.set_recipe(titled("growing", "Edited"), Recipe(turns=2))
    jobs.run_all()
    assert titled("printing", "Has a print").image.width == 96
    assert titled("growing", "Combination").image.layers.last().read_recipe() == Recipe(turns=2, old_reading=True)

    take_down(Deck.objects.get(slug="grown").editions.get(number=1).cards.get(title="Strip 3"))
    titles = ("Strip 2", "Strip 3", "Printed", "Printed combination")
    assert set(Picture.objects.filter(title__in=titles).values_list("title", flat=True)) == {"Strip 2", "Printed"}
    assert set(Card.objects.filter(title__in=titles).values_list("title", flat=True)) == {"Strip 2", "Printed"}


@pytest.fixture
def released(tmp_path):
    return database_in(BUSY / "site.zip", tmp_path)


def test_a_migration_that_is_interrupted_loses_nothing(transactional_db, old_site, tmp_path):  # noqa: F811
    """In place, on this size's database. No file is there yet, so it can have read none."""
    environment = old_site.environment | {"DJANGO_SETTINGS_MODULE": "photocracy.settings"}
    assert subprocess.run([sys.executable, "-c", INTERRUPTED], env=environment, check=False).returncode == 9
    assert old_site("migrate").returncode == 0
    with ZipFile(BUSY / "site.zip") as backup:
        backup.extractall(old_site.data, [name for name in backup.namelist() if name.startswith("files/")])
    assert old_site("export_deck", "grown", "--format", "archive", "--out", "again.zip").returncode == 0
    assert cards_in(tmp_path / "again.zip") == cards_in(BUSY / "archive.zip")
    assert len(json.loads(old_site("dumpdata", "curation.picture").stdout)) == len(EXPECTED["pictures"])


@pytest.mark.embedded
def test_its_archives_blanks_are_imported_as_blanks(db):
    call_command("import_deck", BUSY / "archive.zip", "--slug", "travelled")
    assert sum(card.is_taken_down for card in Card.objects.select_related("image")) == 2
