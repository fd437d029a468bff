"""What a release stored opens whole in every later version. Each folder here was made by `make.py`, once."""

import json
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.urls import reverse

from curation.actions.recipes import set_recipe
from curation.models import Picture
from darkroom.recipe import Recipe
from decks.models import Deck
from games.models import Table
from runtime import files, jobs
from tests.command import Command
from tests.factories import layer_of
from voting.models import Comment, Round

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
GAMES = ["photocracy", "wind-the-film"]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def cards_in(archive):
    with ZipFile(archive) as opened:
        manifest = json.loads(opened.read("manifest.json"))
        return [(card["films"], card["photographer"], opened.read(card["file"])) for card in manifest["cards"]]


def test_there_is_a_release_to_open():
    assert RELEASES


def test_its_backup_restores(release, transactional_db, client_of, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    call_command("restore", release / "backup.zip")
    deck, round = Deck.objects.get(), Round.objects.get()
    client = client_of(deck.organisers.get())
    assert "64 cards" in client.get(deck.get_absolute_url()).text
    assert "A comment that must survive." in client.get(Comment.objects.get().get_absolute_url()).text
    assert sorted(round.entries.values_list("points", flat=True)) == [0, 1, 1]
    assert client.get(round.get_absolute_url(), follow=True).status_code == 200
    for game in GAMES:
        record = client.get(reverse("games:record", args=[Table.objects.get(game_slug=game).pk])).json()
        assert record.items() >= json.loads((release / f"{game}.json").read_text()).items()
    picture = round.call.pictures.filter(image__frame__roll__name="Straße 7").first()
    recipe = Recipe.from_json(layer_of(picture).recipe)
    set_recipe(picture, replace(recipe, turns=1))
    jobs.run_all()
    assert (recipe.kind, Picture.objects.get(pk=picture.pk).image.height) == ("bw-negative", picture.image.width)
    assert all(files.read(card.image.file("large")) for card in deck.editions.get().cards.all())


def test_its_data_folder_opens(release, tmp_path):
    """The backup of an embedded site holds its database and its files as they were."""
    photocracy = Command(tmp_path)
    ZipFile(release / "backup.zip").extractall(photocracy.data)
    (photocracy.data / "database.sqlite3").rename(photocracy.data / "photocracy.sqlite3")
    [deck] = json.loads(photocracy("dumpdata", "decks.deck").stdout)
    photocracy("export_deck", deck["fields"]["slug"], "--format", "archive", "--out", "again.zip")
    assert cards_in(tmp_path / "again.zip") == cards_in(release / "archive.zip")


@pytest.mark.embedded
def test_its_deck_archive_imports(release, db, tmp_path):
    call_command("import_deck", release / "archive.zip", "--slug", "travelled")
    call_command("export_deck", "travelled", "--format", "archive", "--out", tmp_path / "again.zip")
    assert cards_in(tmp_path / "again.zip") == cards_in(release / "archive.zip")


@pytest.mark.parametrize("game", GAMES)
def test_its_game_records_replay(release, game, capsys):
    call_command("replay_game", release / f"{game}.json")
    expected = json.loads((release / f"{game}.expected.json").read_text())
    assert expected["finished"]
    assert json.loads(capsys.readouterr().out).items() >= expected.items()
