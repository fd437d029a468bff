"""pytest reads this before Django is set up, so the fixtures import models only when they run."""

import pytest


@pytest.fixture
def edition(db):
    from tests.games.tables import edition_without_pictures

    return edition_without_pictures()


@pytest.fixture
def public_edition(edition):
    edition.deck.visibility = "public"
    edition.deck.save()
    return edition


@pytest.fixture
def members(edition):
    from tests.factories import make_member

    return [make_member(edition.call, name=name).user for name in ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]]


@pytest.fixture(params=["photocracy", "wind-the-film"])
def game(request, edition):
    """Each game's slug. The edition grows, to seat three at either."""
    from decks.models import Card
    from tests.factories import make_image

    for number in [71, 72]:
        card = Card.objects.create(edition=edition, number=number, image=make_image(width=3, height=2))
        card.films.add(edition.films.first())
    return request.param


@pytest.fixture
def socket_of(site):
    """socket_of(table, user or None) is an open socket."""
    from tests.games.sockets import Socket, cookie_of

    sockets = []

    def open_socket(table, user=None, *, server=site, **options):
        sockets.append(Socket(server, table, user and cookie_of(user), **options))
        return sockets[-1]

    yield open_socket
    for socket in sockets:
        socket.connection.close()
