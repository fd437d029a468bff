"""Who may do what, for every route and socket. A route that is not in the table fails the test."""

import re
from contextlib import suppress
from copy import deepcopy
from types import SimpleNamespace

import pytest
from django.db import connection, reset_queries, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from curation.models import Phase, Role, Upload
from decks.actions import drafts, publish
from decks.models import Deck, Export, Import, ImportFile, State, Visibility
from games.people import GUEST
from photocracy.urls import socketpatterns
from runtime import files, health
from runtime.models import Lane
from tests.factories import make_call, make_member, make_picture, make_pictures, make_user
from tests.games.tables import finish, started_table
from voting import actions as voting

# The call and the deck are private. The photographer is a member whose picture, upload, comment and import these are.
ORGANISER = {"organiser"}
CURATORS = ORGANISER | {"curator"}
PHOTOGRAPHER = {"photographer"}
MEMBERS = CURATORS | PHOTOGRAPHER | {"member"}
OWNER = {"owner"}
SIGNED_IN = MEMBERS | OWNER | {"outsider"}  # an outsider organises another call
ANYBODY = SIGNED_IN | {"stranger", "guest"}
NOBODY = set()

# Who may GET, who may POST, and the routes.
TABLE = [
    (ANYBODY, ANYBODY, "home health translations decks:decks games:rules members:setup"),
    (ANYBODY, SIGNED_IN, "curation:invitation"),
    (ANYBODY, ANYBODY, "account_login account_logout account_signup account_inactive account_reset_password"),
    (ANYBODY, ANYBODY, "account_reset_password_done account_reset_password_from_key"),
    (ANYBODY, NOBODY, "account_confirm_email"),  # without the mailed key
    (ANYBODY, ANYBODY, "account_reset_password_from_key_done account_email_verification_sent"),
    (SIGNED_IN, SIGNED_IN, "members:profile members:notifications download-my-data delete-account new-call"),
    (SIGNED_IN, SIGNED_IN, "games:lobby decks:import account_email account_change_password account_set_password"),
    (SIGNED_IN, SIGNED_IN, "account_reauthenticate mfa_index mfa_reauthenticate mfa_activate_totp"),
    (SIGNED_IN, SIGNED_IN, "mfa_generate_recovery_codes mfa_authenticate account_confirm_login_code"),
    (SIGNED_IN, SIGNED_IN, "account_request_reauthentication_code account_confirm_reauthentication_code"),
    (NOBODY, NOBODY, "mfa_view_recovery_codes mfa_download_recovery_codes mfa_deactivate_totp"),  # none has set it up
    (NOBODY, NOBODY, "curation:join"),
    (OWNER, OWNER, "owner:site owner:retry owner:accounts owner:account owner:reset-link owner:drop-second-factor"),
    (OWNER, OWNER, "owner:calls owner:appoint"),
    # A call
    (MEMBERS, MEMBERS, "call curation:people curation:log curation:my-pictures curation:my-film-index"),
    (MEMBERS, MEMBERS, "curation:begin-uploads curation:choose-to-combine curation:combine curation:add-film"),
    (MEMBERS, MEMBERS, "curation:export-prices curation:rendition"),
    (MEMBERS, ORGANISER, "curation:index-card prints"),
    (CURATORS, CURATORS, "curation:pictures curation:disqualify curation:readmit"),
    (ORGANISER, ORGANISER, "call-settings close-early remove-member unlock-selection design finalise"),
    (ORGANISER, ORGANISER, "curation:appoint curation:lift-ban curation:renew-invitation curation:revoke-invitation"),
    (ORGANISER, ORGANISER, "curation:film-index curation:merge-films curation:preview-prices curation:import-prices"),
    # A picture, before authors are revealed
    (CURATORS | PHOTOGRAPHER, ORGANISER | PHOTOGRAPHER, "curation:picture"),
    (ORGANISER | PHOTOGRAPHER, ORGANISER | PHOTOGRAPHER, "crop drop-print curation:begin-print"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:original curation:upload curation:dismiss-upload curation:withdraw"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:restore curation:begin-better-scan curation:set-kind curation:recombine"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:editor curation:preview curation:sample curation:propose"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:save-recipe"),
    # The vote and the board
    (MEMBERS, CURATORS, "voting:rounds"),
    (MEMBERS, MEMBERS, "voting:calendar voting:round voting:light-table voting:own-votes voting:vote voting:result"),
    (MEMBERS, MEMBERS, "voting:totals voting:ballots voting:board voting:deck voting:names voting:picture"),
    (MEMBERS, MEMBERS, "voting:nominate voting:stance voting:comment voting:reply voting:report-comment"),
    (MEMBERS, MEMBERS, "voting:meeting voting:hand-for voting:hand-against"),
    (CURATORS, CURATORS, "voting:change-round voting:close-round voting:cancel-round voting:preview voting:publish"),
    (CURATORS, CURATORS, "voting:open-board voting:move voting:undo voting:fill voting:show voting:settle"),
    (CURATORS, CURATORS, "voting:end-meeting voting:keep-comment voting:remove-comment"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "voting:edit-comment voting:delete-comment"),
    # A deck
    (MEMBERS, MEMBERS, "decks:deck decks:edition decks:rendition decks:downloads decks:download"),
    (ORGANISER, ORGANISER, "decks:edit decks:choose-cover decks:appoint decks:dismiss decks:correct next-call"),
    (ORGANISER, ORGANISER, "decks:draft decks:draft-films decks:draft-prices decks:draft-design decks:add-to-draft"),
    (ORGANISER, ORGANISER, "decks:do-without-failed decks:publish decks:discard decks:card decks:crop"),
    (ORGANISER, ORGANISER, "decks:remove-card decks:order-export decks:delete-export decks:takedown decks:take-down"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "decks:import-progress decks:dismiss-import decks:import-file"),
    # A table
    (MEMBERS, MEMBERS, "games:new-table games:table games:screen games:qr-code games:leave games:rematch"),
    (MEMBERS, MEMBERS, "games:story games:picture games:replay games:record"),
]
RULES = {name: {"get": get, "post": post} for get, post, names in TABLE for name in names.split()}
SOCKETS = {
    "calls/<slug:slug>/live/": MEMBERS,
    "tables/<uuid:table_id>/socket/": MEMBERS,
    "tables/<uuid:table_id>/screen/socket/": MEMBERS,
}


def routes(patterns, namespace="", parameters=()):
    for pattern in patterns:
        own = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else namespace, own)
        else:
            yield f"{namespace}{pattern.name}", own


ROUTES = dict(routes(get_resolver().url_patterns))


@pytest.fixture
def world(db):
    roles = {"member": Role.MEMBER, "photographer": Role.MEMBER, "curator": Role.CURATOR, "organiser": Role.ORGANISER}
    users = {name: make_user() for name in [*roles, "outsider"]} | {"owner": make_user(is_owner=True)}
    make_member(make_call(), Role.ORGANISER, users["outsider"])
    call, finished = make_call(Phase.VOTING), make_call(Phase.FINAL)
    club, founders = (
        {name: make_member(c, role, users[name]) for name, role in roles.items()} for c in (call, finished)
    )

    photographer = club["photographer"]
    picture = make_picture(photographer)
    round = voting.open_round(club["curator"], is_open_to_audit=True)
    voting.close_round(club["curator"], round)
    voting.publish(club["curator"], round)
    file = {"file_name": "scan.jpg", "size": 9}
    upload = Upload.objects.create(photographer=photographer, uploader=photographer, begun_at=timezone.now(), **file)
    order = Import.objects.create(user=users["photographer"], state=State.RECEIVING)

    deck = Deck(title="Private deck", visibility=Visibility.CALL)
    edition = publish(deck, finished, make_pictures(founders["photographer"], 64))
    export = Export.objects.create(edition=edition, format="archive", state=State.DONE)
    files.write(export.file, b"an archive")
    values = {
        "member_id": club["member"].pk,
        "user_id": users["organiser"].pk,
        "picture_id": picture.pk,
        "scan_id": picture.layers.get().scan_id,
        "upload_id": upload.pk,
        "round_id": round.pk,
        "comment_id": voting.comment(photographer, picture, "A comment").pk,
        "card_id": drafts.begin_corrections(deck).cards.first().pk,
        "export_id": export.pk,
        "import_id": order.pk,
        "file_id": ImportFile.objects.create(order=order, **file).pk,
        "table_id": finish(started_table(edition, [users[name] for name in ("member", "curator", "organiser")])).pk,
        "token": call.invitation,
        "slug": call.slug,
        "size": "small",
        "format": "archive",
        **dict.fromkeys(["revision", "number", "card_number", "move_id", "job_id", "uidb36", "key"], 1),
    }

    def url(name):
        particular = (
            {"slug": deck.slug} if name.startswith("decks:") or name in {"next-call", "games:new-table"} else {}
        )
        particular |= {
            "games:rules": {"slug": "photocracy"},
            "decks:rendition": {"card_id": edition.cards.first().pk},
        }.get(name, {})
        return reverse(name, kwargs={key: (values | particular)[key] for key in ROUTES[name]})

    clients = {name: Client() for name in ANYBODY}
    for name, user in users.items():
        clients[name].force_login(user)
    session = clients["guest"].session
    session[GUEST] = "a-guest-at-another-table"
    session.save()
    return SimpleNamespace(url=url, clients=clients, values=values)


def attempt(client, method, url):
    """Whether they got past the check, or None if the route has no such method. Whatever it did is undone."""
    cookies = deepcopy(client.cookies)
    reset_queries()  # the log is of limited length
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(url, {"field": "value"} if method == "post" else {})
        transaction.set_rollback(True)
    client.cookies = cookies
    is_sent_to_sign_in = response.status_code == 302 and response.url.startswith(reverse("account_login"))
    if response.status_code in {403, 404} or is_sent_to_sign_in:
        writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        assert not [sql for sql in writes if "django_session" not in sql], url
        return False
    return None if response.status_code == 405 else True


def test_the_table_has_every_route_and_socket():
    assert set(RULES) == set(ROUTES)
    assert set(SOCKETS) == {str(pattern.pattern) for pattern in socketpatterns}


def test_every_route_lets_in_those_in_the_table_and_nobody_else(world):
    wrong = []
    for lane in Lane.values:
        health.beat(lane)
    with files.nothing_deleted():  # a rollback would not bring files back
        for name, rule in RULES.items():
            for method, allowed in rule.items():
                outcomes = {who: attempt(client, method, world.url(name)) for who, client in world.clients.items()}
                let_in = {who for who, outcome in outcomes.items() if outcome}
                if let_in != (NOBODY if None in outcomes.values() else allowed):
                    wrong.append(f"{method} {name}: {sorted(let_in)}")
    assert not wrong, "\n".join(wrong)


def hears_anything(address, client, origin=None):
    cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    with (
        suppress(InvalidStatus, ConnectionClosed),
        connect(address, additional_headers={"Cookie": cookie}, origin=origin, proxy=None) as socket,
    ):
        return bool(socket.recv(30))
    return False


def test_every_socket_speaks_to_those_in_the_table_and_nobody_else(site, world):
    for route, allowed in SOCKETS.items():
        path = re.sub(r"<\w+:(\w+)>", lambda part: str(world.values[part[1]]), route)
        address = f"ws://127.0.0.1:{site.port}/{path}"
        assert {who for who, client in world.clients.items() if hears_anything(address, client)} == allowed, route
        assert not hears_anything(address, world.clients["organiser"], origin="https://elsewhere.example")
