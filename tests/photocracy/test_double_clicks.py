"""A form that is sent twice does its thing once, whether the second comes later or at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from curation.models import Call, Phase, Role
from decks.models import Deck, Export
from tests.factories import make_call, make_edition, make_member, make_pictures, make_user
from tests.photocracy.test_next_call import organiser_of
from voting.actions import put_in_deck

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["in turn", pytest.param("at once", marks=pytest.mark.services)])
def post_twice(request, client_of):
    """Returns the one address to which both lead."""
    at_once = 2 if request.param == "at once" else 1

    def post(user, url, fields):
        start = Barrier(at_once)

        def send(client):
            start.wait()
            try:
                return client.post(url, fields).url
            finally:
                connection.close()

        with ThreadPoolExecutor(at_once) as pool:
            [address] = set(pool.map(send, [client_of(user), client_of(user)]))
        return address

    return post


def filled(client, url):
    form = client.get(url).context["form"]
    return {field.name: field.value() for field in form if field.value()} | {"title": "Night work"}


def test_opening_a_call(client_of, post_twice):
    user, url = make_user(opens_calls=True), reverse("new-call")
    assert 'name="shown_at"' in client_of(user).get(url).text
    assert post_twice(user, url, filled(client_of(user), url)) == Call.objects.get().get_absolute_url()
    post_twice(user, url, filled(client_of(user), url))  # a fresh form is meant
    assert Call.objects.count() == 2


def test_growing_a_deck(client_of, post_twice):
    edition = make_edition(2)
    user, url = organiser_of(edition), reverse("next-call", args=[edition.deck.slug, 1])
    post_twice(user, url, filled(client_of(user), url))
    assert Call.objects.get(title="Night work").pictures.count() == 2


def test_finalising(post_twice):
    organiser = make_member(make_call(Phase.DISCUSSION), Role.ORGANISER)
    put_in_deck(organiser, make_pictures(organiser, 100))
    url, fields = reverse("finalise", args=[organiser.call.slug]), {"title": "Night work", "visibility": "call"}
    assert post_twice(organiser, url, fields) == Deck.objects.get().get_absolute_url()


def test_ordering_a_file(post_twice):
    edition = make_edition(2)
    post_twice(organiser_of(edition), reverse("decks:order-export", args=[edition.deck.slug, 1, "archive"]), {})
    assert Export.objects.count() == 1
