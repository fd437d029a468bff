"""Every route against who may use it, and what it costs."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer
from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from curation.actions.bookkeeping import live_group
from curation.models import Call, Phase, Role, Standing
from tests.factories import make_member
from tests.voting.club import ask, make_club, send_votes
from voting import actions, urls
from voting.consumers import CallConsumer
from voting.queries.board import last_move

CURATORS_ONLY = {
    *("change-round", "remind-voters", "close-round", "reopen-round", "cancel-round", "preview", "publish"),
    *("open-board", "move", "undo", "fill", "keep-comment", "remove-comment", "show", "settle", "end-meeting"),
    "keep",
}


def every_url(club, round, comment):
    groups = [(urls.of_a_round, [round]), (urls.of_a_picture, club.pictures[:1]), (urls.of_a_comment, [comment])]
    found = {route.name: club.url(route.name, *about) for routes, about in groups for route in routes}
    names = [route.name for route in urls.in_a_call if getattr(route, "name", None)]
    return found | {name: club.url(name, *[last_move(club.call) or 1] * (name == "undo")) for name in names}


def in_discussion(club):
    round = club.open(is_open_to_audit=True)
    club.vote(round, [number % 4 for number in range(len(club.pictures))])
    club.publish(round)
    for voter in club.voters:
        comment = actions.comment(voter, club.pictures[0], f"@{club.curator}")
        actions.report(club.photographers[0], actions.comment(voter, club.pictures[0], "And", reply_to=comment))
    actions.put_in_deck(club.curator, club.pictures[:1])
    actions.show(club.curator, club.pictures[0])
    return every_url(club, round, comment)


def everything_stored():
    models = [*apps.get_app_config("voting").get_models(), Call]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def test_outsiders_and_plain_members_are_turned_away(club, client_of):
    routes = in_discussion(club)
    banned = make_member(club.call, Role.ORGANISER, standing=Standing.BANNED)
    outsiders, member = [client_of(make_club().curator), client_of(banned)], client_of(club.voters[0])
    before = everything_stored()

    for name, url in routes.items():
        assert Client().post(url).url.startswith("/accounts/login/"), name
        assert {ask(client, url).status_code for client in outsiders} == {404}, name
        assert {client.get(url).status_code for client in outsiders} <= {404, 405}, name
        if name in CURATORS_ONLY | {"rounds"}:
            assert ask(member, url).status_code == 403, name
    assert everything_stored() == before


def test_another_calls_things_are_not_reached_through_ones_own(club, client_of):
    mine = make_club(phase=Phase.DISCUSSION)
    routes = in_discussion(club)
    curator, before = client_of(mine.curator), everything_stored()
    for route in [*urls.of_a_round, *urls.of_a_picture, *urls.of_a_comment]:
        url = routes[route.name].replace(club.call.slug, mine.call.slug)
        assert ask(curator, url).status_code in {404, 409}, route.name
    assert everything_stored() == before


@pytest.mark.parametrize("has_open_round", [False, True])
def test_nothing_changes_once_the_deck_is_final(club, client_of, has_open_round):
    routes = in_discussion(club)
    if has_open_round:
        round = club.open()
        routes = every_url(club, round, club.pictures[0].comments.last())
    Call.objects.update(stage=Phase.FINAL)
    before = everything_stored()
    data = {"text": "Late", "stance": "for", "place": "out", "rule": "score", "threshold": 1, "minimum_votes": 1}
    data |= {"closes_at": "2091-01-01 10:00", "marks": "stars", "jury": "members"}

    for client in [client_of(club.curator), client_of(club.voters[-1])]:
        for name, url in routes.items():
            ask(client, url, pictures="all" if name == "rounds" else club.pictures[0].pk, **data)
            assert client.get(url, follow=True).status_code in {200, 403, 405, 409}, name
        if has_open_round:
            assert send_votes(client, club, round, votes={str(club.pictures[1].pk): 1}).status_code == 409
    assert everything_stored() == before


def test_no_page_or_action_makes_more_queries_in_a_larger_call(db, client_of):
    def costs(club):
        client, found = client_of(club.curator), {}

        def measure(name, work, *arguments, **options):
            with CaptureQueriesContext(connection) as queries:
                result = work(*arguments, **options)
            found[name] = len(queries)
            return result

        measure("suggestion", client.get, club.url("rounds"))
        round = measure("open", club.open)
        club.vote(round, [2] * len(club.pictures))
        votes = {str(picture.pk): 1 for picture in club.pictures[::2]}
        measure("vote", send_votes, client, club, round, votes=votes, holding=[f"{n:032}" for n in range(8)])
        for url in [club.url("rounds"), club.url("light-table", round), club.url("own-votes", round)]:
            measure(f"open {url.split('/')[-2]}", client.get, url)
        measure("drop", actions.drop_open_votes, club.voters[0])
        actions.close_round(club.curator, round)
        measure("closed preview", client.get, club.url("preview", round))
        measure("publishing", actions.publish, club.curator, round)
        measure("taking out", actions.take_out_of_deck, club.curator, club.pictures)
        club.call.shows_authors = True
        club.call.save()
        for name, url in in_discussion(club).items():
            measure(name, client.get, url)
        return found

    assert costs(make_club(pictures=8, voters=2)) == costs(make_club(pictures=40, voters=6, photographers=4))


@pytest.mark.django_db(transaction=True)
def test_the_socket_is_for_members_only_for_as_long_as_they_are():
    club, stranger = make_club(pictures=0), make_club(pictures=0).curator
    member, change = club.voters[0], {"type": "changed", "secret": "never passed on"}

    async def connect(user):
        scope = {"type": "websocket", "user": user, "url_route": {"kwargs": {"slug": club.call.slug}}}
        socket = ApplicationCommunicator(CallConsumer.as_asgi(), scope)
        await socket.send_input({"type": "websocket.connect"})
        return socket, (await socket.receive_output(30))["type"]

    async def listen():
        for user in (AnonymousUser(), stranger.user):
            assert (await connect(user))[1] == "websocket.close"
        socket, _accepted = await connect(member.user)
        await socket.receive_output(30)
        await get_channel_layer().group_send(live_group(club.call.pk), change)
        assert (await socket.receive_output(30))["text"] == '{"topic": "call"}'
        await sync_to_async(club.call.memberships.update)(standing=Standing.BANNED)
        await get_channel_layer().group_send(live_group(club.call.pk), change)
        assert (await socket.receive_output(30))["type"] == "websocket.close"

    async_to_sync(listen)()
