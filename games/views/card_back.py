"""The back of a table's cards, as the deck prints it."""

from hashlib import sha256
from threading import Lock
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from decks import previews
from games import access
from games.models import DAY

_drawing = Lock()  # every seat asks at the same moment, and drawing takes a process


@login_not_required
def card_back(request: HttpRequest, table_id: UUID) -> HttpResponse:
    edition = access.table(request, table_id).edition
    look = sha256(repr([edition.title, edition.design]).encode()).hexdigest()
    with _drawing:
        jpeg = cache.get_or_set(f"card-back-{look}", lambda: previews.back(edition.title, edition), 30 * DAY)
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": f"private, max-age={30 * DAY}"})
