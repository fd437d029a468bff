"""Nobody comes to see a deck as a side effect of something else."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from curation.models import Call, Joining, Phase, Role
from decks.access import visible_decks
from decks.models import Deck, Visibility
from images.models import Scan
from photocracy.calls import actions
from runtime.refusals import Refused
from tests.factories import make_call, make_edition, make_member, make_pictures, make_user
from tests.photocracy.test_next_call import open_next_call, organiser_of
from voting.actions import put_in_deck

pytestmark = pytest.mark.django_db


def grow(edition, **settings):
    deadline = timezone.now() + timedelta(days=7)
    return actions.open_next_call(
        organiser_of(edition), edition, title="More", brief="-", deadline=deadline, **settings
    )


def test_an_open_call_ends_in_a_private_deck_and_takes_nobody_after_that(client_of, client):
    organiser = make_member(make_call(Phase.DISCUSSION, joining=Joining.ANYONE), Role.ORGANISER)
    call, url = organiser.call, reverse("finalise", args=[organiser.call.slug])
    put_in_deck(organiser, make_pictures(organiser, 100))
    form = client_of(organiser).get(url).context["form"]
    client_of(organiser).post(url, {name: form[name].value() for name in ("title", "visibility")})
    stranger, old_link = make_user(), reverse("curation:invitation", args=[call.invitation])
    assert client_of(stranger).post(reverse("curation:join", args=[call.slug])).status_code == 404
    assert client_of(stranger).get(call.get_absolute_url()).status_code == 404
    assert "This call is over" in client_of(stranger).post(old_link).text
    assert (Deck.objects.count(), visible_decks(stranger).count()) == (1, 0)

    make_user(is_owner=True)
    assert "This call is over" in client.get(old_link).text
    assert "password1" not in client.get(reverse("account_signup")).text
    assert client_of(organiser).get(old_link).url == call.get_absolute_url()
    assert call.invitation not in client_of(organiser).get(reverse("curation:people", args=[call.slug])).text


def test_a_private_deck_does_not_grow_in_a_call_that_anyone_can_join(client_of):
    edition = make_edition(2, Visibility.CALL)
    assert open_next_call(client_of(organiser_of(edition)), edition, joining=Joining.ANYONE) == edition.call
    organiser = grow(edition)
    with pytest.raises(Refused, match="would see the private deck"):
        actions.change_call(organiser, joining=Joining.ANYONE)
    assert not Call.objects.filter(joining=Joining.ANYONE).exists()


def test_making_a_deck_private_closes_the_call_that_grows_it(client_of):
    edition = make_edition(2, Visibility.SITE)
    call, client = grow(edition, joining=Joining.ANYONE).call, client_of(organiser_of(edition))
    client.post(reverse("decks:edit", args=[edition.deck.slug]), {"title": "Ours", "visibility": "call"})
    assert client_of(make_user()).post(reverse("curation:join", args=[call.slug])).status_code == 404
    assert "by its invitation link only" in organiser_of(edition).notifications.get().text


def test_organising_a_call_gives_no_hold_on_the_deck_that_it_grows(client_of):
    edition = make_edition(1, Visibility.CALL)
    dismissed = make_member(edition.call, Role.ORGANISER).user
    call = grow(edition).call
    assert call.memberships.get(user=dismissed).role == Role.CURATOR
    Call.objects.filter(pk=call.pk).update(stage=Phase.PRINTING)
    original = reverse("curation:original", args=[Scan.objects.get().pk])
    assert client_of(make_member(call, Role.ORGANISER)).get(original).status_code == 404


def test_a_growing_call_is_no_hidden_way_in(client_of):
    edition = make_edition(1, Visibility.CALL)
    member = make_member(edition.call)
    organiser = grow(edition)
    removal = reverse("decks:remove-person", args=[edition.deck.slug, member.user_id])
    assert "Remove them there first" in client_of(organiser).post(removal).text
    make_member(organiser.call)
    page = client_of(organiser).get(reverse("finalise", args=[organiser.call.slug]))
    assert "1 member of this call cannot see the deck yet" in page.text


def test_an_upgrade_closes_the_calls_that_were_left_open():
    ended, running = make_call(Phase.FINAL, joining=Joining.ANYONE), make_call(joining=Joining.ANYONE)
    private, public = (grow(make_edition(1, each)).call for each in (Visibility.CALL, Visibility.PUBLIC))
    Call.objects.filter(pk__in=[private.pk, public.pk]).update(joining=Joining.ANYONE)
    migration = import_module("decks.migrations.0004_close_calls_of_private_decks")
    migration.close_calls(apps, SimpleNamespace(connection=connection))
    assert set(Call.objects.filter(joining=Joining.ANYONE)) == {running, public}
    assert Call.objects.get(pk=ended.pk).is_final
