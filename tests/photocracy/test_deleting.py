from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from curation.actions.pictures import withdraw
from curation.actions.recipes import set_recipe
from curation.models import Call, Phase, Picture, Role
from darkroom.recipe import Recipe
from decks.actions import drafts, exports
from decks.models import Deck, Edition
from games.models import Table
from images.models import Scan
from photocracy.calls import actions
from runtime import jobs
from runtime.models import Job
from tests.decks.deck_files import deck_files, import_files, stored_files
from tests.factories import image_bytes, make_call, make_edition, make_member, make_picture, make_user
from tests.games.tables import started_table
from tests.uploading import begin, send_all, upload
from voting import actions as voting

pytestmark = pytest.mark.django_db

SCAN = {"frame.jpg": image_bytes(1)}


@pytest.fixture
def organiser():
    return make_member(make_call(), Role.ORGANISER)


@pytest.fixture
def importer():
    return make_user(opens_calls=True)


@pytest.fixture
def import_edition(client_of, importer):
    def run():
        import_files(client_of(importer), deck_files(64))
        return drafts.publish_draft(Edition.with_drafts.get(published_at=None))

    return run


def delete(client, name, found):
    response = client.post(reverse(name, args=[found.slug]), follow=True)
    jobs.run_all()
    assert not Job.objects.exclude(attempts=0).exists()
    return response.text


def grow(edition, user):
    deadline = timezone.now() + timedelta(days=7)
    return actions.open_next_call(user, edition, title="More", brief="More.", deadline=deadline)


def test_a_trial_call_goes_but_for_its_rolls_and_its_members_are_told(client_of, organiser):
    bystander, call, client = make_picture(make_member(make_call())), organiser.call, client_of(organiser)
    before, member = stored_files(), make_member(call)
    upload(client, call, SCAN)
    actions.close_early(organiser)
    call.refresh_from_db()
    round, picture = voting.open_round(organiser), call.pictures.get()
    voting.cast_votes(round, member, {picture.pk: 1})
    voting.close_round(organiser, round)
    voting.publish(organiser, round)
    voting.comment(member, picture, "A comment")
    set_recipe(picture, Recipe(turns=1))  # leaves a job behind

    assert "is deleted" in delete(client, "delete-call", call)
    assert (list(Call.objects.all()), list(Picture.objects.all())) == ([bystander.call], [bystander])
    assert "Delete the roll" in client.get(reverse("curation:rolls")).text
    client.post(reverse("curation:delete-frames"), {"frames": picture.image.frame_id})
    jobs.run_all()
    assert stored_files() == before
    assert member.user.notifications.filter(kind="call.deleted").count() == 1


def test_a_call_stays_even_for_a_withdrawn_picture_of_somebody_else(client_of, organiser):
    withdraw(make_picture(make_member(organiser.call)))
    client = client_of(organiser)
    assert "for good" not in client.get(reverse("delete-call", args=[organiser.call.slug])).text
    assert "other people have submitted" in delete(client, "delete-call", organiser.call)
    assert Scan.objects.count() == 1


def test_a_call_stays_while_somebody_is_uploading(client_of, organiser):
    begin(client_of(make_member(organiser.call)), organiser.call, SCAN)
    assert "other people have submitted" in delete(client_of(organiser), "delete-call", organiser.call)


def test_a_call_waits_for_the_darkroom(client_of, organiser):
    client = client_of(organiser)
    send_all(client, begin(client, organiser.call, SCAN), SCAN)
    assert "once your scans have been developed" in delete(client, "delete-call", organiser.call)
    assert "is deleted" in delete(client, "delete-call", organiser.call)


def test_a_final_call_stays(client_of):
    organiser = make_member(make_call(Phase.FINAL), Role.ORGANISER)
    assert "The deck is final" in delete(client_of(organiser), "delete-call", organiser.call)
    assert Call.objects.count() == 1


def test_an_edition_keeps_what_it_lent_to_a_call(client_of):
    edition, user = make_edition(), make_user()
    before = stored_files()
    assert "is deleted" in delete(client_of(user), "delete-call", grow(edition, user).call)
    assert (edition.cards.count(), stored_files()) == (64, before)


def test_an_imported_deck_goes_with_its_draft_its_files_and_games_against_bots(client_of, importer, import_edition):
    before, edition, partner = stored_files(), import_edition(), make_user()
    edition.deck.organisers.add(partner)
    drafts.begin_corrections(edition.deck)
    exports.order(edition, "archive", {})
    jobs.run_all()
    started_table(edition, [importer], size=3)

    assert "is deleted" in delete(client_of(importer), "delete-deck", edition.deck)
    assert [
        rows.count()
        for rows in (Deck.objects, Edition.with_drafts, Scan.objects.filter(is_imported=True), Table.objects)
    ] == [0] * 4
    assert stored_files() == before
    assert "has deleted the deck" in partner.notifications.get().text


def test_a_deck_stays_for_other_peoples_games_and_for_calls(client_of, importer, import_edition):
    edition, client = import_edition(), client_of(importer)
    table = started_table(edition, [importer, make_user()], size=3)
    assert "other people have played" in delete(client, "delete-deck", edition.deck)
    table.seats.filter(is_bot=False).exclude(user=importer).update(user=None, guest="a-guest")
    assert "other people have played" in delete(client, "delete-deck", edition.deck)
    table.delete()
    grow(edition, importer)
    assert "a call made it or is adding to it" in delete(client, "delete-deck", edition.deck)

    made = make_edition().deck
    made.organisers.add(importer)
    assert "a call made it" in delete(client, "delete-deck", made)
    assert Deck.objects.count() == 2
