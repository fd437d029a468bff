"""A deck's stories, a photographer's page, and the home page that leads to both."""

import re

import pytest
from django.urls import reverse

from curation.models import Phase
from decks.models import Card, Deck, Visibility
from games import queries
from games.models import TITLE
from tests.factories import make_call, make_edition, make_member, make_picture, make_user
from tests.games.tables import finish, started_table, state_of


@pytest.fixture
def table(edition, members):
    table = finish(started_table(edition, members[:3]))
    table.remarks.create(card=TITLE, text="<i>Fog</i>")
    return table


@pytest.fixture
def press(client_of, table):
    def post(user, name, *fields):
        return client_of(user).post(reverse(f"games:{name}", args=[table.pk]), dict.fromkeys(fields, ""), follow=True)

    return post


def stories_on(client, url):
    return [teaser.table for teaser in client.get(url).context["teasers"]]


def test_a_gallery_has_the_stories_that_a_player_shared_for_those_who_see_the_deck(
    client, client_of, table, members, press
):
    deck, reader = table.edition.deck, client_of(members[5])
    gallery = reverse("games:stories", args=[deck.slug])
    assert gallery not in reader.get(deck.get_absolute_url()).text
    assert "Only a player" in press(members[5], "share").text
    assert stories_on(reader, gallery) == []

    for _click in range(2):
        press(members[0], "share")
    assert stories_on(reader, gallery) == stories_on(reader, "/") == [table]
    assert "&lt;i&gt;Fog" in reader.get(gallery).text
    assert gallery in reader.get(deck.get_absolute_url()).text
    outsider = client_of(make_user())
    assert (outsider.get(gallery).status_code, client.get(gallery).status_code) == (404, 302)
    assert stories_on(outsider, "/") == stories_on(client, "/") == []


def test_only_whoever_took_a_story_out_puts_it_back(client_of, table, members, press):
    table.edition.deck.organisers.add(organiser := members[6])

    def is_shown_after(*action):
        press(*action)
        return bool(stories_on(client_of(members[5]), "/"))

    assert is_shown_after(members[0], "share")
    assert is_shown_after(members[5], "unshare")
    for remover in (members[1], organiser):
        assert not is_shown_after(remover, "unshare")
        assert not is_shown_after(members[0], "unshare")
        assert not is_shown_after(members[0], "share", "again")
        assert not is_shown_after(remover, "share")  # from a page that was open all along
        assert is_shown_after(remover, "share", "again")


def test_a_photographers_page_has_their_cards_and_the_shared_stories_that_they_turned(client_of, table, members, press):
    cards, storyline = queries.cards(table), state_of(table).storyline
    won, lost = cards[storyline[2]], [card for name, card in cards.items() if name not in storyline]
    elsewhere, author, reader = make_edition(1, Visibility.CALL), members[4], client_of(members[5])
    elsewhere.deck.invited.add(author)
    Card.objects.filter(pk__in=[won.pk, lost[0].pk, elsewhere.cards.get().pk]).update(account=author, photographer="Ed")
    Card.objects.filter(pk=lost[1].pk).update(account=author, photographer="A pen name")
    Card.objects.filter(pk=lost[2].pk).update(photographer="Ed")

    def page(client, card):
        context = client.get(reverse("games:photographer", args=[card.pk])).context
        return {card for _deck, cards in context["decks"] for card in cards}, context["teasers"]

    assert page(reader, won) == ({won, lost[0]}, [])
    press(members[0], "share")
    [teaser] = page(reader, lost[0])[1]
    assert (teaser.table, teaser.cards[0]) == (table, won)
    assert page(reader, lost[1]) == ({lost[1]}, [])
    assert page(reader, lost[2]) == ({lost[2]}, [])
    assert page(client_of(author), won)[0] == {won, lost[0], lost[1], elsewhere.cards.get()}
    assert reader.get(reverse("games:photographer", args=[elsewhere.cards.get().pk])).status_code == 404
    assert "Your cards" in client_of(author).get("/").text
    assert "Your cards" not in reader.get("/").text
    assert reader.get(table.edition.deck.get_absolute_url()).text.count("/photographer/") == 3


def test_home_leads_with_the_clubs_own_pictures_and_only_those_that_the_reader_may_see(client, client_of):
    def shown(client):
        page = client.get("/")
        assert {client.get(url).status_code for url in re.findall(r'src="([^"]+\.webp)"', page.text)} <= {200}
        return set(page.context["showcase"])

    private, call = make_edition(2, Visibility.CALL), make_call()
    member = make_member(call)
    reader = client_of(member)
    assert shown(client) == shown(reader) == set()
    assert ".webp" not in client.get("/").text

    others = make_edition(2, Visibility.SITE)
    assert (shown(client), shown(reader)) == (set(), set(others.cards.all()))

    own, secret = make_picture(member), make_picture(make_member(call, name="A secret author"), title="A secret title")
    assert shown(reader) == {own}
    type(call).objects.filter(pk=call.pk).update(deadline=make_call(Phase.VOTING).deadline)
    assert shown(reader) == {own, secret}
    own.delete()
    assert not re.search("A secret|HP5", reader.get("/").text)

    private.deck.invited.add(member.user)
    assert shown(reader) == set(private.cards.all())
    Deck.objects.filter(pk=others.deck_id).update(visibility=Visibility.PUBLIC)
    assert shown(client) == set(others.cards.all())


def test_home_says_first_whose_move_it_is(client_of, edition, members):
    table = started_table(edition, members[:3])
    [mover] = [table.seating[number].user for number in table.to_move]
    for user in members[:3]:
        lead = client_of(user).get("/").text.partition("<h2")[0]
        assert (table.get_absolute_url() in lead) == ("What needs you now" in lead) == (user == mover)
