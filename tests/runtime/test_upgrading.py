"""A site that release 0.1 left, in either size, meets this version."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from photocracy.backup import before_migrating
from runtime.models import Job
from tests.command import Command
from tests.servers import ROOT

pytestmark = pytest.mark.django_db(transaction=True)

RELEASED = ROOT / "tests/released/0.1/backup.zip"
NOT_COMPARED = ("auth_", "django_content_type", "django_migrations", "runtime_hold", "sqlite_")
FILL = """
import sys, django
django.setup()
from runtime import database, snapshots
database.connect()
with snapshots.opened(sys.argv[1]):
    tables = snapshots.make_the_same_tables(snapshots.COPY, "default")
    snapshots.copy_rows(snapshots.COPY, "default", tables)
"""


def contents(path):
    """The migrations that a database has had, and each table's rows."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        names = [row["name"] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        tables = {
            name: sorted(
                # PostgreSQL reorders JSON's keys, so a value is compared as a bag of characters.
                sorted((column, sorted(str(value))) for column, value in dict(row).items())
                for row in database.execute(f"SELECT * FROM {name}")
            )
            for name in names
            if not name.startswith(NOT_COMPARED)
        }
        return {tuple(row) for row in database.execute("SELECT app, name FROM django_migrations")}, tables


def database_in(copy, folder):
    if copy.suffix == ".sqlite3":
        return copy
    with ZipFile(copy) as archive:
        return archive.extract("database.sqlite3", folder / uuid4().hex)


@pytest.fixture
def released(tmp_path):
    path = database_in(RELEASED, tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "INSERT INTO runtime_job (task, arguments, lane, due_at, attempts, error)"
            " VALUES ('members.deliver_mail', '[]', 'quick', '2026-01-01 00:00:00', 0, '')"
        )
    return path


@pytest.fixture
def old_site(released, tmp_path):
    photocracy = Command(tmp_path)
    if not settings.EMBEDDED:
        name = f"old_{uuid4().hex}"
        connection.cursor().execute(f"CREATE DATABASE {name}")
        address = f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"
        photocracy.environment |= {"DATABASE_URL": address, "REDIS_URL": os.environ["REDIS_URL"]}
    environment = photocracy.environment | {"DJANGO_SETTINGS_MODULE": "photocracy.settings"}
    subprocess.run([sys.executable, "-c", FILL, released], env=environment, cwd=tmp_path, check=True)
    return photocracy


def upgrade(old_site, released, tmp_path, *command):
    result = old_site(*command)
    assert (result.returncode, "Kept a copy" in result.stderr) == (0, True), result.stderr
    [copy] = old_site.data.glob("before-upgrade-*")
    assert contents(database_in(copy, tmp_path)) == contents(released)
    assert copy.stat().st_mode & 0o077 == 0
    return copy


def check_the_way_back(old_site, released, tmp_path, *command):
    result = old_site("backup", "site.zip")
    assert (result.returncode, result.stderr) == (0, "")
    assert contents(database_in(tmp_path / "site.zip", tmp_path)) == contents(released)
    return upgrade(old_site, released, tmp_path, *command)


@pytest.mark.embedded
def test_a_backup_migrates_nothing_and_a_migration_keeps_a_copy(old_site, released, tmp_path):
    check_the_way_back(old_site, released, tmp_path, "clearsessions")
    with closing(sqlite3.connect(old_site.data / "photocracy.sqlite3")) as database:
        lanes = database.execute("SELECT DISTINCT lane FROM runtime_job WHERE task = 'members.deliver_mail'")
        assert lanes.fetchall() == [("mail",)]


@pytest.mark.services
def test_on_postgresql_too_and_that_copy_restores(old_site, released, tmp_path):
    call_command("restore", check_the_way_back(old_site, released, tmp_path, "migrate"))
    assert Job.objects.filter(task="members.deliver_mail", lane="mail").exists()


def test_nothing_is_migrated_without_a_way_back(settings, tmp_path, monkeypatch):
    def fill_the_disk(path):
        path.write_bytes(b"half")
        raise OSError("No space left on device")

    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr("photocracy.backup.writing.take_snapshot", fill_the_disk)
    with pytest.raises(CommandError, match=r"Nothing was migrated.*No space"):
        call_command("migrate", "runtime", "zero", verbosity=0)
    assert (Job.objects.count(), list(tmp_path.iterdir())) == (0, [])


@pytest.mark.embedded
def test_a_migration_that_keeps_failing_does_not_fill_the_disk(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER, start = tmp_path, before_migrating.timezone.now()
    for second in range(4):
        monkeypatch.setattr(before_migrating.timezone, "now", lambda second=second: start.replace(second=second))
        before_migrating.keep_way_back("default", plan=["a migration"])
    assert sorted(path.name.split("-step")[0][-2:] for path in tmp_path.iterdir()) == ["00", "03"]
