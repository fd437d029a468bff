"""What is sent twice is done once, and what is sent late undoes nothing."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from games import queries
from games.actions import hosting, seating
from games.identity import Person
from games.live.messages import action_for
from games.models import Status, Table
from runtime.refusals import Refused
from tests.games.tables import act, finish, fresh, play_until, started_table, state_of, waiting_table


def hidden_fields(client, url):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(\w+)"', client.get(url).text))


def at_once(clients, url, data):
    """Where each of the posts leads."""
    ready = Barrier(len(clients))

    def post(client):
        ready.wait()
        try:
            return client.post(url, data).url
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as threads:
        return set(threads.map(post, clients))


def send(table, user, **message):
    return act(table, action_for("key", message), user)


@pytest.mark.parametrize("button", [{"against_bots": ""}, {}], ids=["bots", "people"])
def test_one_form_opens_one_table(client_of, edition, members, game, button):
    client, url = client_of(members[0]), f"{reverse('games:new-table', args=[edition.deck.slug])}?game={game}"
    choices = {"size": 3, "pace": 0, **button}
    form = hidden_fields(client, url) | choices
    assert client.post(url, form).url == client.post(url, form).url == Table.objects.get().get_absolute_url()

    act(Table.objects.get(), hosting.end, members[0])
    for wish in [form, form | {"pace": 30}, hidden_fields(client, url) | choices]:
        client.post(url, wish)
    client_of(members[1]).post(url, form)

    assert Table.objects.unfinished().count() == 4


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_clicks_at_the_same_moment_open_one_table_and_one_rematch(client_of, edition, members):
    clients, url = [client_of(members[0]) for _ in range(3)], reverse("games:new-table", args=[edition.deck.slug])
    targets = at_once(clients, url, hidden_fields(clients[0], url) | {"size": 3, "pace": 0, "against_bots": ""})
    table = Table.objects.get()
    assert (targets, table.status) == ({table.get_absolute_url()}, Status.PLAYING)
    finish(table)
    targets = at_once(clients, reverse("games:rematch", args=[table.pk]), {})
    assert targets == {Table.objects.exclude(pk=table.pk).get().get_absolute_url()}


def test_a_guests_double_click_takes_one_seat_although_the_first_answer_is_dropped(public_edition, members):
    table = waiting_table(public_edition, members[:1], size=4, allows_guests=True)
    url, browser = table.get_absolute_url(), Client()
    form = hidden_fields(browser, url) | {"name": "Sam"}
    Client().post(url, form)
    browser.post(url, form)
    assert queries.players(fresh(table)) == ["Ada", "Sam"]

    answers = [browser.post(reverse("games:leave", args=[table.pk])) for _ in range(2)]

    assert [answer.url for answer in answers] == [url, url]
    assert queries.players(fresh(table)) == ["Ada"]


def test_adding_bots_starting_and_talking_twice_do_it_once(edition, members):
    table = waiting_table(edition, members[:1], size=3)
    for message in [{"type": "resize", "size": 5}, {"type": "start"}, {"type": "say", "text": "Good light"}]:
        for _ in range(2):
            table = send(table, members[0], **message)
    assert (len(table.seating), table.remarks.count()) == (5, 1)


def test_a_late_keep_the_bot_unseats_nobody(edition, members, game):
    table = started_table(edition, members[:2], size=3, game=game)
    bot = next(seat for seat in table.seating if seat.is_bot)
    shown = {"type": "replace", "seat": bot.pk, "handovers": 0}
    table = act(send(table, members[0], **shown, offer=True), seating.sit, members[2], "")
    with pytest.raises(Refused, match="Cy has taken that seat meanwhile"):
        send(table, members[0], **shown, offer=False)
    assert fresh(table).seat_of(Person(members[2].pk)) == bot
    assert send(table, members[0], **shown | {"handovers": 1}, offer=False).seat_of(Person(members[2].pk)) is None


def test_a_line_from_a_stale_page_leaves_the_newer_one(edition, members):
    table = play_until(started_table(edition, members[:3]), lambda state: len(state.storyline) > 1)
    round = state_of(table).rounds[-1]
    owner, line = table.seating[round.owner].user, {"type": "line", "card": round.winner}
    for _ in range(2):
        send(table, owner, **line, was="", text="Night fell")
    send(table, owner, **line, was="Night fell", text="Day broke")
    with pytest.raises(Refused, match="“Night fell” was not saved"):
        send(table, owner, **line, was="", text="Night fell")
    assert queries.story_words(table).lines == {round.winner: "Day broke"}
