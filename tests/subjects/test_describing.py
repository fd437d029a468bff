import io
import json
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.utils import timezone

from decks.actions.takedowns import take_down
from images import sweeping, takedowns
from images.models import Image
from photocracy.personal.deleting import delete_account
from runtime import files, jobs
from runtime.models import Job, Lane
from subjects import describing, queries, seeing
from subjects.models import Depiction
from tests.factories import make_call, make_edition, make_image, make_member, make_picture, make_pictures
from tests.programs import wait_until
from tests.subjects.seeing import depict
from tests.vision.pictures import drawn
from vision import vocabulary

pytestmark = pytest.mark.django_db


@pytest.fixture
def member():
    return make_member(make_call())


@pytest.fixture
def seen(monkeypatch):
    """In place of the model, one that sees a dog in everything. This lists what it was shown."""
    shown = []

    def describe_pictures(files):
        shown.extend(files)
        return vocabulary.vectors_of(vocabulary.named(["dog"] * len(files)))

    monkeypatch.setattr(seeing, "has_model", lambda: True)
    monkeypatch.setattr(seeing, "describe_pictures", describe_pictures)
    return shown


def catch_up():
    describing.describe_if_behind()
    jobs.run_all()


def test_without_the_model_nothing_is_queued(member):
    make_picture(member)
    describing.describe_if_behind()
    assert not Job.objects.exists()


def test_each_image_that_is_shown_is_described_once(seen):
    edition = make_edition(describing.BATCH + 2)  # its cards and their pictures share their images
    make_image(frame=edition.cards.first().image.frame)  # an earlier version
    describing.describe_if_behind()
    describing.describe_if_behind()
    assert Job.objects.filter(task="subjects.describe").count() == 1
    catch_up()
    catch_up()
    assert len(seen) == describing.BATCH + 2
    assert {str(each) for each in Depiction.objects.all()} == {"dog"}
    assert set(Depiction.objects.values_list("image")) == set(edition.cards.values_list("image"))


def test_another_models_vector_is_ignored_and_replaced(seen, member):
    picture = make_picture(member)
    Depiction.objects.filter(pk=depict(picture, "cat").pk).update(model="another")
    assert not queries.described(member.pictures.all()).pks
    catch_up()
    assert queries.subjects_of([picture.image_id]) == {picture.image_id: vocabulary.named(["dog"])}


def test_waiting_scans_go_first(seen, member):
    make_picture(member)
    describing.describe_if_behind()
    scan = Job.objects.create(task="a scan", lane=Lane.HEAVY)
    jobs.run_next(Lane.HEAVY)
    assert not seen
    scan.delete()
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    jobs.run_all()
    assert len(seen) == 1


def test_a_takedown_takes_the_vector():
    first, second = make_edition(2).cards.all()
    depict(first, "dog")
    kept = depict(second, "cat")
    take_down(first)
    assert list(Depiction.objects.all()) == [kept]


def test_an_image_that_goes_while_it_is_described_gets_no_vector(seen, member):
    images = [picture.image for picture in make_pictures(member, 2)]
    takedowns.blank_out(Image.objects.filter(pk=images[0].pk))
    describing.describe(images)
    assert Depiction.objects.get().image == images[1]


def test_a_vector_keeps_no_image_from_the_sweep(member):
    depict(picture := make_picture(member), "dog")
    sweeping.sweep.run()
    assert Depiction.objects.exists()
    delete_account(member.user)
    jobs.run_all()
    assert not Image.objects.filter(pk=picture.image_id).exists()
    assert not Depiction.objects.exists()


def test_search_deck_describes_and_then_searches(model):
    edition = make_edition(4)
    *cards, lost = edition.cards.all()
    for card, name in zip(cards, ["disc", "moon", "chessboard"], strict=True):
        files.write(card.image.file("small"), drawn(name))
    default_storage.delete(lost.image.file("small"))
    queries, printed = ["a crescent moon", "Schachbrett", "?"], io.StringIO()
    call_command("search_deck", edition.deck.slug, *queries, "--limit", "1", stdout=printed, stderr=io.StringIO())
    expected = [{"query": query, "cards": cards} for query, cards in zip(queries, [[2], [3], []], strict=True)]
    assert list(map(json.loads, printed.getvalue().splitlines())) == expected
    assert not describing.undescribed().exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["none", "dog"], "no finished deck"), ([None, "dog"], "fetch_model"), ([None, "dog", "--limit=0"], "1 or more")],
)
def test_search_deck_explains_what_is_wrong(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("search_deck", arguments[0] or make_edition(1).deck.slug, *arguments[1:])


def test_a_running_site_describes_a_new_picture_by_itself(site, model, member):
    files.write(make_picture(member).image.file("small"), drawn("chessboard"))
    assert wait_until(Depiction.objects.first, seconds=120).vector != bytes(1536)
