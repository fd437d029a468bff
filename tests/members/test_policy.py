from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.urls import reverse

from curation.models import Role, Standing
from decks.models import Deck
from members.models import Policy, User
from members.policy import may_open_calls
from tests.factories import PASSWORD, make_call, make_edition, make_member, make_user

pytestmark = pytest.mark.django_db


def signs_up(client, name="newcomer"):
    email = f"{name}@example.org"
    client.post(reverse("account_signup"), {"display_name": name, "email": email, "password1": PASSWORD})
    return User.objects.filter(email=email).exists()


def invited_to(call):
    client = Client()
    client.get(reverse("curation:invitation", args=[call.invitation]))
    return client


def test_a_new_site_admits_the_invited_and_nobody_else(client):
    assert [signs_up(client, "stranger"), signs_up(invited_to(make_call()))] == [False, True]


@pytest.mark.parametrize("change", ["curation:renew-invitation", "curation:revoke-invitation"])
def test_a_link_that_was_withdrawn_admits_nobody_who_had_followed_it(client_of, change):
    organiser = make_member(make_call(), Role.ORGANISER)
    invited = invited_to(organiser.call)
    assert reverse("account_signup") in invited.get("/").text
    client_of(organiser).post(reverse(change, args=[organiser.call.slug]))
    assert reverse("account_signup") not in invited.get("/").text
    assert not signs_up(invited)


def test_a_decks_link_admits_people_for_as_long_as_it_stands(client_of):
    deck, early, late = make_edition(1).deck, Client(), Client()
    Deck.objects.update(invitation="token")
    for client in (early, late):
        client.get(reverse("decks:invitation", args=["token"]))
    assert signs_up(early, "early")
    client_of(deck.organisers.get()).post(reverse("decks:revoke-invitation", args=[deck.slug]))
    assert not signs_up(late, "late")


@pytest.mark.parametrize("is_saved", [False, True])
def test_an_upgrade_lets_organisers_carry_on_and_leaves_a_saved_policy_alone(is_saved):
    if is_saved:
        Policy.objects.create(signing_up=Policy.SigningUp.ANYONE, opening_calls=Policy.Opening.CHOSEN)
    call, importer = make_call(), make_user()
    Deck.objects.create(slug="imported").organisers.add(importer)
    organiser = make_member(call, Role.ORGANISER).user
    make_member(call, Role.CURATOR)
    make_member(call, Role.ORGANISER, standing=Standing.REMOVED)
    make_member(call, Role.ORGANISER, make_user(is_active=False))

    name = "0003_organisers_carry_on"
    apps = MigrationLoader(connection).project_state(("members", name)).apps
    import_module(f"members.migrations.{name}").name_the_organisers(apps, SimpleNamespace(connection=connection))

    assert set(filter(may_open_calls, User.objects.all())) == (set() if is_saved else {organiser, importer})
    assert Policy.current().signing_up == ("anyone" if is_saved else "invited")


def test_home_offers_only_what_one_may_do_and_says_whom_to_ask(client, client_of):
    assert reverse("account_signup") not in client.get("/").text
    for user in (make_user(), make_member(make_call()).user):
        page = client_of(user).get("/").text
        assert reverse("new-call") not in page
        assert "To open a call of your own, ask" in page
    assert reverse("new-call") in client_of(make_user(opens_calls=True)).get("/").text


def test_whoever_came_by_a_decks_link_is_not_told_to_follow_one(client_of):
    user, deck = make_user(), make_edition(1).deck
    deck.invited.add(user)
    page = client_of(user).get("/").text
    assert deck.title in page
    assert "Invited by your club?" not in page
