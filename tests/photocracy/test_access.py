"""Who may do what, for every route and socket. A route that is not in the table fails the test."""

import re
from contextlib import suppress
from copy import deepcopy

import pytest
from django.db import connection, reset_queries, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from photocracy.urls import socketpatterns
from runtime import files, health
from runtime.models import Lane
from tests.photocracy.world import ROUTES, make_world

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
    (ANYBODY, ANYBODY, "home health translations decks:decks games:rules games:guest games:guest-link members:setup"),
    (ANYBODY, SIGNED_IN, "curation:invitation decks:invitation"),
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
    (ANYBODY, ANYBODY, "members:accent members:logo members:imprint members:privacy"),
    (SIGNED_IN, SIGNED_IN, "archive"),
    (OWNER, OWNER, "owner:identity"),
    (OWNER, OWNER, "owner:site owner:retry owner:accounts owner:account owner:reset-link owner:drop-second-factor"),
    (OWNER, OWNER, "owner:calls owner:appoint owner:delete-call owner:name-owner owner:dismiss-owner"),
    (OWNER, OWNER, "owner:decks owner:hide-deck owner:appoint-to-deck owner:take-deck-down owner:model"),
    # A call
    (MEMBERS, MEMBERS, "call curation:people curation:log curation:my-pictures curation:my-film-index"),
    (MEMBERS, MEMBERS, "curation:begin-uploads curation:choose-to-combine curation:combine curation:add-film"),
    (MEMBERS, MEMBERS, "curation:export-prices curation:rendition"),
    (MEMBERS, ORGANISER, "curation:index-card prints"),
    (CURATORS, CURATORS, "curation:pictures curation:disqualify curation:readmit"),
    (ORGANISER, ORGANISER, "call-settings close-early remove-member unlock-selection design finalise"),
    (ORGANISER, ORGANISER, "delete-call delete-deck archive-call archive-deck"),
    (ORGANISER, ORGANISER, "curation:appoint curation:lift-ban curation:renew-invitation curation:revoke-invitation"),
    (ORGANISER, ORGANISER, "curation:film-index curation:merge-films curation:preview-prices curation:import-prices"),
    # A picture, before authors are revealed
    (CURATORS | PHOTOGRAPHER, ORGANISER | PHOTOGRAPHER, "curation:picture"),
    (ORGANISER | PHOTOGRAPHER, ORGANISER | PHOTOGRAPHER, "crop drop-print curation:begin-print"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:original curation:upload curation:dismiss-upload curation:withdraw"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:restore curation:begin-better-scan curation:set-kind curation:recombine"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:editor curation:preview curation:sample curation:propose"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:save-recipe curation:undo-edit curation:light curation:undo-look"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:positive images:editor images:light images:sample images:propose"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "images:save-recipe images:undo-look images:positive"),
    # Rolls
    (SIGNED_IN, SIGNED_IN, "curation:rolls curation:delete-frames"),
    (MEMBERS, MEMBERS, "curation:choose-keepers"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:lay-out-roll curation:answer-for-roll curation:roll-kind"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "curation:frame-rendition"),
    # The vote and the board
    (MEMBERS, CURATORS, "voting:rounds"),
    (MEMBERS, MEMBERS, "voting:calendar voting:round voting:light-table voting:own-votes voting:vote voting:result"),
    (MEMBERS, MEMBERS, "voting:totals voting:ballots voting:board voting:deck voting:names voting:picture"),
    (MEMBERS, MEMBERS, "voting:nominate voting:stance voting:comment voting:reply voting:report-comment"),
    (MEMBERS, MEMBERS, "voting:meeting voting:hand-for voting:hand-against"),
    (CURATORS, CURATORS, "voting:change-round voting:close-round voting:cancel-round voting:preview voting:publish"),
    (CURATORS, CURATORS, "voting:open-board voting:move voting:undo voting:fill voting:show voting:settle"),
    (CURATORS, CURATORS, "voting:remind-voters voting:end-meeting voting:keep-comment voting:remove-comment"),
    (CURATORS, CURATORS, "voting:reopen-round voting:keep curation:keep-one"),
    (MEMBERS, MEMBERS, "curation:search-own voting:withdraw-nomination voting:storyboard voting:share-storyboard"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "voting:edit-comment voting:delete-comment"),
    # A deck
    (MEMBERS, MEMBERS, "decks:deck decks:edition decks:rendition decks:downloads decks:download"),
    (ORGANISER, ORGANISER, "decks:edit decks:choose-cover decks:appoint decks:dismiss decks:correct next-call"),
    (ORGANISER, ORGANISER, "decks:draft decks:draft-films decks:draft-prices decks:draft-design decks:add-to-draft"),
    (ORGANISER, ORGANISER, "decks:do-without-failed decks:publish decks:discard decks:card decks:crop"),
    (ORGANISER, ORGANISER, "decks:remove-card decks:order-export decks:delete-export decks:takedown decks:take-down"),
    (ORGANISER, ORGANISER, "decks:people decks:remove-person decks:renew-invitation decks:revoke-invitation"),
    (ORGANISER, ORGANISER, "decks:put-back decks:share-export decks:unshare-export"),
    (PHOTOGRAPHER, PHOTOGRAPHER, "decks:import-progress decks:dismiss-import decks:import-file"),
    # A table
    (MEMBERS, MEMBERS, "games:new-table games:table games:screen games:qr-code games:leave games:rematch"),
    (MEMBERS, MEMBERS, "games:card games:card-back games:story games:picture games:replay games:record"),
    (MEMBERS, MEMBERS, "games:booklet games:preview games:share games:unshare games:stories games:photographer"),
]
RULES = {name: {"get": get, "post": post} for get, post, names in TABLE for name in names.split()}
SOCKETS = {
    "calls/<slug:slug>/live/": MEMBERS,
    "tables/<uuid:table_id>/socket/": MEMBERS,
    "tables/<uuid:table_id>/screen/socket/": MEMBERS,
}


@pytest.fixture
def world(db):
    return make_world()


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
