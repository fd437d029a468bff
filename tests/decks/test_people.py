"""A deck is kept to its own people, whom its organisers invite by a link."""

import io

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from curation.models import Standing
from decks.access import audience, visible_decks
from decks.models import Deck, Edition, Visibility
from members.models import User
from tests.decks.deck_files import as_folder, deck_files
from tests.factories import PASSWORD, make_edition, make_member, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def edition():
    return make_edition(2, Visibility.CALL)


@pytest.fixture
def organise(client_of, edition):
    client = client_of(edition.deck.organisers.get())
    return lambda view, *more, **fields: client.post(reverse(f"decks:{view}", args=[edition.deck.slug, *more]), fields)


def link():
    return reverse("decks:invitation", args=[Deck.objects.get().invitation])


def sees(user):
    return visible_decks(user).exists()


def test_an_import_is_private_unless_somebody_chooses_otherwise(client_of, small_decks, tmp_path):
    owner = make_user(is_owner=True)
    assert client_of(owner).get(reverse("decks:import")).context["form"]["visibility"].value() == Visibility.CALL
    call_command("import_deck", as_folder(deck_files(), tmp_path / "ours"), "--slug=ours", stderr=io.StringIO())
    assert [sees(user) for user in (owner, make_user(), AnonymousUser())] == [True, False, False]


def test_a_link_admits_on_a_click_until_it_is_replaced_or_revoked(organise, client_of):
    organise("renew-invitation")
    first, guest, late = link(), make_user(), make_user()
    assert "/cards/" not in client_of(guest).get(first).text
    assert not sees(guest)
    for _ in range(2):
        client_of(guest).post(first)
    organise("renew-invitation")
    second = link()
    organise("revoke-invitation")
    assert [client_of(late).post(dead).status_code for dead in (first, second)] == [404, 404]
    assert (sees(guest), sees(late)) == (True, False)


def test_an_old_page_does_not_end_a_newer_link(organise):
    organise("renew-invitation", replaces="")
    sent_out = link()
    assert organise("renew-invitation", replaces="").status_code == 409
    assert organise("revoke-invitation", replaces="an-earlier-one").status_code == 409
    assert link() == sent_out


def test_whoever_is_removed_is_out_however_they_came(organise, edition, client_of):
    organise("renew-invitation")
    known, guest, member, staying = link(), make_user(), make_member(edition.call).user, make_member(edition.call).user
    client_of(guest).post(known)
    for user in (guest, member):
        organise("remove-person", user.pk)
        client_of(user).post(known)
    assert [sees(user) for user in (guest, member, staying)] == [False, False, True]
    assert organise("remove-person", edition.deck.organisers.get().pk).status_code == 409


def test_the_link_is_no_way_round_a_ban(organise, edition, client_of):
    organise("renew-invitation")
    banned = make_member(edition.call, standing=Standing.BANNED)
    assert "banned" in client_of(banned).post(link()).text
    assert not sees(banned.user)


def test_appointing_twice_tells_once(organise):
    heir = make_user()
    for _ in range(2):
        organise("appoint", email=heir.email)
    assert heir.notifications.count() == 1


@pytest.mark.parametrize("visibility", Visibility)
@pytest.mark.parametrize("state", ["organised", "orphaned", "unpublished"])
def test_pages_and_sockets_have_the_same_audience(visibility, state):
    edition = make_edition(1, visibility)
    deck = edition.deck
    deck.invited.add(make_user())
    make_user(), make_user(is_owner=True)
    for standing in Standing:
        make_member(edition.call, standing=standing)
    if state == "orphaned":
        deck.organisers.clear()
    if state == "unpublished":
        Edition.objects.update(number=Edition.DRAFT, published_at=None)
    assert set(audience(deck.pk)) == set(filter(sees, User.objects.all()))


def test_a_newcomer_is_invited_to_a_deck_and_removed_again(page_of, edition):
    make_user(is_owner=True)
    organiser, newcomer = page_of(edition.deck.organisers.get()), page_of(viewport={"width": 360, "height": 740})
    organiser.goto(edition.deck.get_absolute_url())
    organiser.get_by_role("link", name="Invite people").click()
    organiser.get_by_role("button", name="Make a link").click()
    expect(organiser.get_by_label("Invitation link")).to_be_visible()
    assert organiser.get_by_label("Invitation link").input_value().endswith(link())

    assert "password1" not in Client().get(reverse("account_signup")).text
    newcomer.goto(link())
    newcomer.get_by_role("button", name="Sign up and join").click()
    for name, value in {"display_name": "Test newcomer", "email": "new@example.org", "password1": PASSWORD}.items():
        newcomer.locator(f"[name={name}]").fill(value)
    newcomer.locator("[name=password1]").press("Enter")
    expect(newcomer.get_by_role("link", name="Play with this deck")).to_be_visible()

    organiser.reload()
    organiser.get_by_role("button", name="Remove Test newcomer").click()
    expect(organiser.get_by_text("no longer one of the deck's people")).to_be_visible()
    assert newcomer.reload().status == 404
