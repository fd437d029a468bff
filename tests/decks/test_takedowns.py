import io
import re
from zipfile import ZipFile

import numpy as np
import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from curation.actions import recipes
from curation.actions.calls import close_early
from curation.models import Call, Phase, Role
from darkroom.recipe import Blend, Placement, Recipe
from decks.actions import drafts, exports, publish
from decks.actions.takedowns import take_down
from decks.models import Card, Deck, Export, State
from photocracy.calls import checks
from runtime import files, jobs
from tests.factories import make_call, make_edition, make_member, make_picture
from tests.games.tables import finish, play_to, started_table, state_of
from tests.photocracy.test_print_stage import send_print
from voting.actions import open_board, put_in_deck

pytestmark = pytest.mark.django_db(transaction=True)


def is_blank(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("HSV"))[..., 1].max() < 20


def test_a_picture_goes_from_every_edition_its_call_and_the_downloads(client_of, small_decks):
    first = make_edition(3)
    drafts.set_prices(draft := drafts.begin_corrections(first.deck), "EUR", {"Kodak Gold 200": 1})
    second = drafts.publish_draft(draft)
    card, organiser = first.cards.get(number=2), client_of(first.deck.organisers.get())
    picture = first.call.pictures.get(image=card.image)
    old_export = exports.order(first, "archive", {})
    jobs.run_all()
    addresses = [card.url("large"), second.cards.get(number=2).url("small"), picture.url("large")]
    assert not any(is_blank(organiser.get(address).content) for address in addresses)

    organiser.post(reverse("decks:take-down", args=[first.deck.slug, 2, 2]))
    jobs.run_all()

    assert [organiser.get(address).status_code for address in addresses] == [410, 410, 410]
    assert all(is_blank(organiser.get(address, follow=True).content) for address in addresses)
    assert not any(
        map(default_storage.exists, [card.image.file("large"), picture.image.file("large"), old_export.file])
    )
    for blank in Card.objects.filter(image__state="blank"):
        assert (blank.number, blank.photographer, blank.films.get().name) == (2, "", card.films.get().name)
    archive = ZipFile(io.BytesIO(files.read(Export.objects.get(state=State.DONE).file)))
    pictures = sorted(name for name in archive.namelist() if not name.endswith(".json"))
    assert [is_blank(archive.read(name)) for name in pictures] == [False, True, False]


def test_a_running_game_and_its_record_still_work(client_of):
    edition = make_edition(64)
    users = [make_member(edition.call).user for _ in range(3)]
    table = play_to(started_table(edition, users), "choose")
    take_down(edition.cards.get(number=table.deal.pictures[table.game.engine.story(state_of(table))[0]]))
    finish(table)
    for page in ("story", "replay", "record", "picture"):
        assert client_of(users[0]).get(reverse(f"games:{page}", args=[table.pk])).status_code == 200


def test_a_blank_is_never_the_cover(client_of):
    edition = make_edition(4)
    take_down(edition.cards.get(number=1))
    client = client_of(make_member(edition.call))
    assert client.get(edition.get_absolute_url()).context["cover"].number == 2
    assert [card.number for card in client.get(reverse("decks:decks")).context["shelf"][0].cover] == [2, 3, 4]


def test_a_blank_is_pointed_out_before_it_is_printed(client_of):
    edition = make_edition(3)
    take_down(edition.cards.get(number=2))
    client, draft = client_of(edition.deck.organisers.get()), drafts.begin_corrections(edition.deck)
    for url in (draft.get_absolute_url(), reverse("decks:downloads", args=[edition.deck.slug, 1])):
        assert client.get(url).context["warnings"][-1].lines == ["Card 2"]


def test_a_takedown_covers_the_frame_wherever_it_is_shown_and_nothing_else(client_of, small_decks, tmp_path):
    organiser = make_member(make_call(), Role.ORGANISER)
    call, author = organiser.call, make_member(organiser.call, name="Test author")
    picture, other = make_picture(author, title="A telling title", roll="A telling roll"), make_picture(author)
    beside = recipes.add_frame(picture, Recipe(crop=(0.5, 0, 0.5, 1)))
    combined = recipes.combine([other, picture], Blend.SANDWICH, [Placement(), Placement()])
    jobs.run_all()
    close_early(organiser)
    open_board(organiser)
    put_in_deck(organiser, call.pictures.all())
    Call.objects.update(stage=Phase.PRINTING)
    send_print(client_of(author), picture)
    edition = publish(Deck(title="Prints"), call, checks.selection(call))
    Call.objects.update(stage=Phase.FINAL)

    take_down(edition.cards.get(title="A telling title"))
    jobs.run_all()

    assert set(call.pictures.submitted()) == {other, beside}
    assert {card.image.frame for card in edition.cards.not_taken_down()} == {other.image.frame, beside.image.frame}
    assert not default_storage.exists(picture.image.file("small"))  # the negative of the print
    assert "has taken down your picture" in client_of(author).get(reverse("members:notifications")).text
    original = reverse("curation:original", args=[picture.image.layers.get().scan_id])
    assert [client_of(each).get(original).status_code for each in (author, organiser)] == [200, 404]
    for gone in (picture, combined):
        for url in (reverse("curation:picture", args=[gone.pk]), reverse("voting:picture", args=[call.slug, gone.pk])):
            assert not re.search("Test author|A telling|Download the original", client_of(organiser).get(url).text)
        assert "Crop and develop" not in client_of(author).get(reverse("curation:picture", args=[gone.pk])).text
    assert not [card for card in edition.cards.all() if card.is_taken_down and (card.title or card.photographer)]


def test_a_blank_comes_back_from_an_archive_as_a_blank(small_decks, tmp_path):
    edition = make_edition(3)
    take_down(edition.cards.get(number=2))
    call_command("export_deck", edition.deck.slug, "--format", "archive", "--out", tmp_path / "deck.zip")
    call_command("import_deck", tmp_path / "deck.zip", "--slug", "again")
    assert [card.is_taken_down for card in Card.objects.filter(edition__deck__slug="again")] == [False, True, False]
