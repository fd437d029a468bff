from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from django.conf import settings
from django.urls import reverse

from runtime import files
from tests.factories import make_call, make_member, make_picture
from tests.games.sockets import Socket, cookie_of
from tests.games.tables import edition_without_pictures, keep_seats, started_table
from tests.visitor import CSRF_TOKEN, Visitor


@pytest.mark.services
def test_slow_downloads_uploads_and_sockets_hold_none_of_the_pool(site):
    member = make_member(make_call())
    scan, visitor = make_picture(member).image.layers.get().scan, Visitor(site, member)
    files.write(scan.original, bytes(32 * 2**20))  # more than the system's buffers take
    upload = visitor.begin(bytes(1000))
    edition = edition_without_pictures()
    players = [make_member(edition.call).user for _ in range(3)]
    table = keep_seats(started_table(edition, players))
    headers = {"Cookie": visitor.cookie, "X-CSRFToken": CSRF_TOKEN}
    with ExitStack() as clients:
        for _ in range(settings.DATABASES["default"]["OPTIONS"]["pool"]["max_size"] + 1):
            reader, sender = (clients.enter_context(closing(HTTPConnection("127.0.0.1", site.port))) for _ in range(2))
            reader.request("GET", reverse("curation:original", args=[scan.pk]), headers=headers)
            assert clients.enter_context(reader.getresponse()).status == 200
            sender.request("POST", f"{upload['url']}?offset=0", b"a start", headers | {"Content-Length": "1000"})
            watcher = Socket(site, table, cookie_of(players[0]))
            clients.callback(watcher.connection.close)
            watcher.until(lambda snapshot: True)
        assert visitor.ask("/")[0] == 200
