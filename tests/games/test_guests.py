"""A guest keeps their seats: after leaving, on another device, and in an account."""

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from games import queries
from games.actions import hosting
from games.identity import Person
from members.models import Policy, User
from tests.factories import PASSWORD
from tests.games import walk
from tests.games.checks import assert_accessible
from tests.games.tables import act, finish, fresh, keep_seats, waiting_table

NEW_ACCOUNT = {"email": "sam@example.com", "password1": PASSWORD, "display_name": "Samira"}


@pytest.fixture
def seat_guest(public_edition, members):
    def seat(guest, name="Sam", **fields):
        table = waiting_table(public_edition, members[:1], size=3, allows_guests=True, **fields)
        guest.post(table.get_absolute_url(), {"name": name})
        return act(table, hosting.start, members[0])

    return seat


def let_sign_up(who):
    policy = Policy.current()
    policy.signing_up = who
    policy.save()


def games_of(guest):
    page = guest.get(reverse("games:guest")).context
    return {listed.table for listed in [*page["tables"], *page["finished_tables"]]}


def link_of(guest):
    return guest.get(reverse("games:guest")).context["link"]


def test_a_guest_who_makes_an_account_has_their_games_in_it(client, seat_guest, game):
    let_sign_up(Policy.SigningUp.ANYONE)
    finished, running = finish(seat_guest(client, game=game)), seat_guest(client, game=game)
    token = client.session["guest"]

    client.post(reverse("account_signup"), NEW_ACCOUNT)

    user = User.objects.get(email=NEW_ACCOUNT["email"])
    assert [listed.table for listed in queries.own_tables(user) + queries.finished_tables(user)] == [running, finished]
    assert "Samira" in queries.players(fresh(running))
    assert fresh(running).seat_of(Person(guest=token)) is None


def test_signing_in_moves_a_guests_seats_but_never_makes_two_at_a_table(client, seat_guest, members):
    table = seat_guest(client)
    client.post(reverse("account_login"), {"login": members[0].email, "password": PASSWORD})
    assert {"Ada", "Sam"} < set(queries.players(fresh(table)))

    table = seat_guest(other := Client())
    other.post(reverse("account_login"), {"login": members[1].email, "password": PASSWORD})
    assert [listed.table for listed in queries.own_tables(members[1])] == [table]


def test_neither_a_seat_nor_a_personal_link_is_an_invitation_to_the_site(client, seat_guest):
    let_sign_up(Policy.SigningUp.INVITED)
    seat_guest(client)
    (phone := Client()).post(link_of(client))
    for device in [client, phone]:
        assert games_of(device)
        device.post(reverse("account_signup"), NEW_ACCOUNT)
    assert not User.objects.filter(email=NEW_ACCOUNT["email"]).exists()


def test_a_personal_link_works_when_confirmed_and_takes_nothing_from_the_device(client, client_of, seat_guest, members):
    first, second = seat_guest(client), seat_guest(laptop := Client(), name="Sam again")
    link, phone = link_of(client), Client()
    assert "Are you Sam?" in phone.get(link).text
    assert games_of(phone) == set()
    phone.post(link)
    assert games_of(phone) == games_of(client) == {first}

    laptop.post(link)
    assert (games_of(laptop), games_of(client)) == ({first, second}, set())

    client_of(members[1]).post(link := link_of(laptop))
    assert {listed.table for listed in queries.own_tables(members[1])} == {first, second}
    assert "holds no seats any more" in Client().post(link, follow=True).text


def test_a_guest_leaves_comes_back_changes_device_and_signs_in(page_of, public_edition, members):
    table = waiting_table(public_edition, members[:1], size=3, allows_guests=True)
    phone, laptop = page_of(viewport={"width": 360, "height": 740}), page_of()
    walk.take_seat(phone, table.get_absolute_url(), "HP5", name="Sam")
    keep_seats(act(table, hosting.start, members[0]))

    def own_seat(page):
        return page.get_by_role("list", name="Players").get_by_role("listitem").filter(has_text="you")

    expect(phone.get_by_text("to move").first).to_be_visible()
    phone.get_by_text("This table", exact=True).click()
    phone.get_by_role("button", name="Leave the table").click()
    link = phone.get_by_label("Your personal link").input_value()
    assert_accessible(phone)
    phone.get_by_role("link", name="Night Trains").click()
    expect(own_seat(phone)).to_contain_text("Sam")
    expect(own_seat(phone)).not_to_contain_text("away")

    laptop.goto(link)
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Play on with this device").click()
    laptop.get_by_role("link", name="Night Trains").click()
    expect(own_seat(laptop)).to_contain_text("Sam")

    other_tab = laptop.context.new_page()
    other_tab.goto(reverse("account_login"))
    other_tab.get_by_label("Email").fill(members[1].email)
    other_tab.locator("[name=password]").fill(PASSWORD)
    with other_tab.expect_navigation():
        other_tab.keyboard.press("Enter")
    expect(laptop.get_by_text("You are watching")).to_be_visible()
    laptop.evaluate("dispatchEvent(new Event('focus'))")  # a headless browser's tabs all have it
    expect(own_seat(laptop)).to_contain_text("Bo")
