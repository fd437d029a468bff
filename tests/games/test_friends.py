"""Guests at a private deck's table see that game, and nothing else of the deck."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from decks.models import Deck, Export, State, Visibility
from games import queries
from games.actions import hosting, seating
from games.identity import GUEST, Person
from games.live.viewers import SHUT
from games.models import Table
from photocracy.owner.abandoned import hide_deck
from tests.factories import make_edition, make_user
from tests.games.tables import act, finish, fresh, keep_seats, play_again, play_to, started_table, waiting_table


def allow_guests(is_allowed=True):
    Deck.objects.update(allows_guests=is_allowed)


def opens(client, name, *arguments):
    return client.get(reverse(name, args=arguments)).status_code == 200


def seated_guest(table):
    guest = Client()
    guest.post(table.get_absolute_url(), {"name": "Sam"})
    return guest


def test_organisers_allow_guests_and_then_a_host_may(client, client_of, edition, members):
    deck, host = edition.deck, client_of(members[0])
    deck.organisers.add(members[0])
    new_table, choices = reverse("games:new-table", args=[deck.slug]), {"size": 3, "pace": 0, "allows_guests": "on"}
    before = host.post(new_table, choices).url
    details = {"title": deck.title, "visibility": deck.visibility, "allows_guests": "on"}
    host.post(reverse("decks:edit", args=[deck.slug]), details)
    after, for_members = host.post(new_table, choices).url, host.post(new_table, {"size": 3, "pace": 0}).url
    assert [client.get(url).status_code for url in (before, after, for_members)] == [302, 200, 302]


def test_a_guest_gets_the_cards_of_one_game_and_neither_the_deck_nor_its_files(client_of):
    edition = make_edition(66, Visibility.CALL)
    host, deck = edition.deck.organisers.get(), edition.deck
    export = Export.objects.create(edition=edition, format="archive", state=State.DONE, is_shared=True)
    allow_guests()
    table = waiting_table(edition, [host], size=3, allows_guests=True, is_listed=True)
    guest, outsider = seated_guest(table), client_of(friend := make_user())
    assert queries.open_tables(friend) == []
    outsider.post(table.get_absolute_url(), {"roll": ""})
    assert [listed.table for listed in queries.own_tables(friend)] == [table]
    assert "/cards/" not in guest.get(table.get_absolute_url()).text
    assert not opens(guest, "games:card", table.pk, edition.cards.first().pk, "small")

    table = finish(act(table, hosting.start, host))
    dealt = queries.cards(table).values()
    undealt = edition.cards.exclude(pk__in=[card.pk for card in dealt]).first()
    assert opens(client_of(host), "games:card", table.pk, undealt.pk, "small")
    for visitor in (guest, outsider):
        for name in ["story", "replay"]:
            page = visitor.get(reverse(f"games:{name}", args=[table.pk])).text
            assert deck.get_absolute_url() not in page
            assert {visitor.get(url).status_code for url in re.findall(r'src="([^"]+\.webp)"', page)} == {200}
        assert opens(visitor, "games:record", table.pk)
        assert not opens(visitor, "games:card", table.pk, undealt.pk, "small")
        assert not opens(visitor, "decks:rendition", next(iter(dealt)).pk, "small")
        assert not opens(visitor, "decks:deck", deck.slug)
        assert not opens(visitor, "decks:downloads", deck.slug, 1)
        assert not opens(visitor, "decks:download", export.pk)
        assert not opens(visitor, "games:new-table", deck.slug)
        assert deck.title not in visitor.get(reverse("decks:decks")).text
    assert len(queries.guest_tables(guest.session[GUEST])[1]) == 1

    hide_deck(deck)
    assert not opens(guest, "games:story", table.pk)
    assert not opens(guest, "games:card", table.pk, next(iter(dealt)).pk, "small")
    assert queries.guest_tables(guest.session[GUEST]) == ([], [])


def test_a_guest_joins_a_rematch_but_cannot_open_one(edition, members):
    allow_guests()
    table = waiting_table(edition, members[:2], size=3, allows_guests=True)
    guest, again = seated_guest(table), reverse("games:rematch", args=[table.pk])
    table = finish(act(table, hosting.start, members[0]))
    assert "Guests cannot open a rematch" in guest.post(again, follow=True).text
    assert Table.objects.count() == 1
    rematch = play_again(table, members[0])
    assert guest.post(again).url == rematch.get_absolute_url()
    assert fresh(rematch).seat_of(Person(guest=guest.session[GUEST]))


def test_sockets_follow_the_link_no_further_and_close_when_guests_are_no_longer_allowed(edition, members, socket_of):
    allow_guests()
    table = waiting_table(edition, members[:2], size=3, allows_guests=True)
    act(table, seating.sit, friend := make_user(), "")
    table = finish(keep_seats(act(table, hosting.start, members[0])))
    play_again(table, members[0])
    sockets = [socket_of(table, user) for user in (None, make_user(), friend, members[5])]
    assert [bool(socket.until(bool)["rematch"]) for socket in sockets] == [False, False, True, True]
    faces = next(frame["faces"] for frame in sockets[0].frames if frame["type"] == "faces")
    assert all(face["url"].startswith(table.get_absolute_url()) for face in faces.values())
    with pytest.raises(ConnectionClosed):
        socket_of(started_table(edition, members[:3])).receive()

    allow_guests(False)
    sockets[2].send("say", text="Still here?")
    for socket in sockets[:3]:
        with pytest.raises(ConnectionClosed) as closed:
            socket.until(lambda _snapshot: False)
        assert closed.value.rcvd.code == SHUT


def test_in_a_browser_a_guest_sees_their_cards_and_a_player_shares_the_story(page_of):
    edition = make_edition(visibility=Visibility.CALL)
    allow_guests()
    table = waiting_table(edition, [host := edition.deck.organisers.get(), make_user()], size=3, allows_guests=True)
    guest, refused = page_of(), []
    guest.on("response", lambda response: response.status in {403, 404} and refused.append(response.url))
    guest.goto(table.get_absolute_url())
    guest.get_by_label("Your name").fill("Sam")
    with guest.expect_navigation():
        guest.get_by_role("button", name="Take a seat").click()
    play_to(keep_seats(act(table, hosting.start, host)), "hand_in")
    expect(guest.locator('img[src*="/cards/"]').first).to_have_js_property("naturalWidth", 96)
    assert not refused
    guest.close()

    finish(table)
    page = page_of(host)
    page.goto(reverse("games:story", args=[table.pk]))
    page.get_by_role("button", name="Put it in the gallery").click()
    page.get_by_role("link", name="See it there").click()
    page.get_by_role("link", name="A story from").click()
    page.locator(".byline a").first.click()
    expect(page.get_by_role("heading", name="Stories that these cards turned")).to_be_visible()
