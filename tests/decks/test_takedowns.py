import io
from zipfile import ZipFile

import numpy as np
import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from PIL import Image

from decks.actions import drafts, exports
from decks.actions.takedowns import take_down
from decks.models import Card, Export, State
from runtime import files, jobs
from tests.factories import make_edition, make_member
from tests.games.tables import finish, play_to, started_table, state_of

pytestmark = pytest.mark.django_db(transaction=True)


def is_blank(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("HSV"))[..., 1].max() < 20


def test_a_picture_goes_from_every_edition_its_call_and_the_downloads(client_of, small_decks):
    first = make_edition(3)
    drafts.set_prices(draft := drafts.begin_corrections(first.deck), "EUR", {"Kodak Gold 200": 1})
    second = drafts.publish_draft(draft)
    card, organiser = first.cards.get(number=2), client_of(first.deck.organisers.get())
    [picture] = [
        each
        for each in first.call.pictures.all()
        if each.layers.get().scan.original == card.source["layers"][0]["file"]
    ]
    old_export = exports.order(first, "archive", {})
    jobs.run_all()
    addresses = [card.url("large"), second.cards.get(number=2).url("small"), picture.url("large")]
    assert not any(is_blank(organiser.get(address).content) for address in addresses)

    organiser.post(reverse("decks:take-down", args=[first.deck.slug, 2, 2]))
    jobs.run_all()

    assert [organiser.get(address).status_code for address in addresses] == [410, 410, 302]
    assert all(is_blank(organiser.get(address, follow=True).content) for address in addresses)
    assert not any(map(default_storage.exists, [card.file("large"), picture.file("large"), old_export.file]))
    for blank in Card.objects.filter(is_taken_down=True):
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
