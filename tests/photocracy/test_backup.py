import json
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from curation.actions.recipes import set_recipe
from curation.models import Picture
from darkroom.recipe import Recipe
from images.models import SIZES
from members.models import User
from photocracy.backup import writing
from runtime import files, jobs, snapshots
from runtime.models import Hold
from tests.command import Command
from tests.factories import make_call, make_edition, make_member, make_picture, make_user
from tests.servers import ROOT

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_files")]

APPS = ["--all", "members", "curation", "decks", "voting", "games"]


@pytest.fixture
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "site.zip"


def rows(capsys):
    capsys.readouterr()
    call_command("dumpdata", *APPS)
    return json.loads(capsys.readouterr().out)


def stored_files():
    return {name: files.read(name) for name in files.walk()}


def wipe():
    call_command("flush", interactive=False)
    shutil.rmtree(default_storage.location)


def rewrite(backup, change):
    with ZipFile(backup) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    change(entries)
    with ZipFile(backup, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)


def in_manifest(change):
    def rewrite_manifest(entries):
        manifest = json.loads(entries["manifest.json"])
        change(manifest)
        entries["manifest.json"] = json.dumps(manifest)

    return rewrite_manifest


def test_a_site_travels_to_an_embedded_one_and_back(backup, tmp_path, capsys):
    """With `--size services` that is from PostgreSQL to SQLite, and from SQLite to PostgreSQL."""
    make_edition(4)
    before = rows(capsys), stored_files()
    call_command("backup", backup)
    elsewhere = Command(tmp_path)
    assert elsewhere("restore", backup).returncode == 0
    assert elsewhere("backup", backup).returncode == 0
    wipe()
    call_command("restore", backup)
    assert (rows(capsys), stored_files()) == before
    assert make_user().pk > User.objects.earliest("pk").pk
    assert backup.stat().st_mode & 0o077 == 0


def test_a_backup_is_consistent_though_the_site_carries_on(backup, monkeypatch):
    picture = make_picture(make_member(make_call()))

    def snapshot_then_edit(path):
        snapshots.take_snapshot(path)
        set_recipe(picture, Recipe(turns=1))
        jobs.run_all()  # which would delete the renditions that the snapshot names

    monkeypatch.setattr(writing, "take_snapshot", snapshot_then_edit)
    call_command("backup", backup)
    wipe()
    call_command("restore", backup)
    restored = Picture.objects.get()
    assert restored.image == picture.image
    assert all(default_storage.exists(restored.image.file(size)) for size in SIZES)


def test_a_site_in_use_is_not_restored_over(backup):
    call_command("backup", backup)
    user = make_user()
    with pytest.raises(CommandError, match="already has members"):
        call_command("restore", backup)
    assert User.objects.get() == user


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[5000] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "cut off"),
        (flip_a_byte, "damaged"),
        (lambda path: rewrite(path, lambda entries: entries.pop("files/a/file")), "files/a/file is missing"),
        (lambda path: rewrite(path, lambda entries: entries.update({"files/a/file": b"new"})), "has changed"),
        (lambda path: rewrite(path, lambda entries: entries.pop("manifest.json")), "not a backup"),
        (lambda path: rewrite(path, in_manifest(lambda manifest: manifest.update(version=99))), "newer version"),
        (lambda path: rewrite(path, in_manifest(lambda m: m["sha256"].update({"files/../key": ""}))), "lies outside"),
        (lambda path: path.unlink(), "No such file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(backup, damage, cause):
    make_user()
    files.write("a/file", b"content")
    call_command("backup", backup)
    wipe()
    damage(backup)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", backup)
    assert (User.objects.count(), stored_files()) == (0, {})


def test_an_empty_site_does_not_replace_a_backup(backup):
    backup.write_bytes(b"last night's")
    with pytest.raises(CommandError, match="PHOTOCRACY_DATA"):
        call_command("backup", backup)
    assert backup.read_bytes() == b"last night's"


def test_a_killed_backup_leaves_nothing_to_the_next_one_or_to_a_restored_site(backup, tmp_path):
    make_user()
    files.write("a/file", b"content")
    die_at_the_first_file = f"""
import os
from django.core.management import call_command
from runtime import files
files.walk = lambda: os._exit(9)
call_command("backup", {str(backup)!r})
"""
    killed = subprocess.run([sys.executable, "-m", "photocracy", "shell", "-c", die_at_the_first_file], cwd=ROOT)
    assert (killed.returncode, Hold.objects.count(), any(tmp_path.glob(".*/database.sqlite3"))) == (9, 1, True)
    (tmp_path / ".photocracy-notes").mkdir()
    call_command("backup", backup)
    assert {path.name for path in tmp_path.iterdir()} == {"files", "site.zip", ".photocracy-notes"}
    wipe()
    call_command("restore", backup)
    assert (User.objects.count(), Hold.objects.count()) == (1, 0)


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("backup", tmp_path / "unmounted" / "site.zip")
