import pytest
from django.urls import reverse

from decks.actions import drafts
from decks.actions.takedowns import take_down
from decks.models import Deck, Edition
from images.models import Scan
from images.quota import room_left
from runtime import files, jobs
from tests.decks.deck_files import deck_files, import_files, offer, stored_files, zipped
from tests.factories import make_user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("small_decks")]

FILES = deck_files()
SENT = sum(map(len, FILES.values()))
KEPT = sum(len(content) for name, content in FILES.items() if name.endswith(".jpg"))
QUOTA = SENT + KEPT // 2


def renditions():
    return sum(len(files.read(name)) for name in files.walk("scans") if name.endswith(".webp") and is_imported(name))


def is_imported(name):
    return Scan.objects.filter(pk=name.split("/")[1]).exists()


@pytest.fixture
def user(monkeypatch):
    monkeypatch.setattr("images.quota.quota_bytes", lambda user: QUOTA)
    return make_user(opens_calls=True)


def test_importing_again_and_again_does_not_get_round_the_quota(client_of, user):
    import_files(client_of(user), FILES)
    assert (room_left(user), room_left(make_user())) == (QUOTA - KEPT - renditions(), QUOTA)
    assert "storage quota" in offer(client_of(user), FILES).json()["error"]


def test_an_import_counts_from_its_beginning_and_can_still_be_resumed(client_of, user):
    client = client_of(user)
    assert offer(client, FILES).json() == offer(client, FILES).json()
    assert offer(client, {"another.zip": bytes(KEPT)}).status_code == 409
    client.post(reverse("decks:dismiss-import", args=[user.imports.get().pk]))
    assert room_left(user) == QUOTA


def test_a_zip_counts_as_it_is_unpacked(client_of, user):
    before, padded = stored_files(), FILES | {"frame-1.jpg": FILES["frame-1.jpg"] + bytes(QUOTA)}
    assert "storage quota" in import_files(client_of(user), {"deck.zip": zipped(padded)}).text
    assert (stored_files(), Deck.objects.count(), room_left(user)) == (before, 0, QUOTA)


def test_a_picture_counts_once_however_many_editions_have_it_and_until_it_is_deleted(client_of, user):
    import_files(client_of(user), FILES)
    first = drafts.publish_draft(Edition.with_drafts.get())
    drafts.discard(drafts.begin_corrections(first.deck))
    second = drafts.begin_corrections(first.deck)
    second.cards.filter(number=2).update(title="Corrected")
    drafts.publish_draft(second)
    jobs.run_all()
    assert room_left(user) == QUOTA - KEPT - renditions()
    take_down(first.cards.get(number=1))
    jobs.run_all()
    assert room_left(user) == QUOTA - KEPT - renditions() + len(FILES["frame-1.jpg"])


def test_room_that_goes_while_a_zip_is_developed_is_missed(client_of, user, monkeypatch):
    def take_the_room(_user):
        Scan.objects.create(owner=user, size=room_left(user))

    monkeypatch.setattr("images.quota.quota_bytes", lambda user: 10 * QUOTA)
    monkeypatch.setattr("decks.importing.lock_quota", take_the_room)
    before, padded = stored_files(), FILES | {"frame-1.jpg": FILES["frame-1.jpg"] + bytes(QUOTA)}
    assert "storage quota" in import_files(client_of(user), {"deck.zip": zipped(padded)}).text
    assert (stored_files(), Deck.objects.count()) == (before, 0)
