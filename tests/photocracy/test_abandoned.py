import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from curation.models import Call, Role
from decks.models import Deck, Export, State, Visibility
from runtime import jobs
from tests.factories import layer_of, make_call, make_edition, make_member, make_picture, make_user

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def owner(client_of):
    return client_of(make_user(is_owner=True))


def lock_out(owner, user):
    owner.post(reverse("owner:account", args=[user.pk]), {"quota_gb": ""})


def test_the_owner_hides_a_deck_and_then_cannot_see_it_either(owner, client):
    edition = make_edition(2, Visibility.PUBLIC)
    deck, picture = edition.deck, edition.cards.first().url("small")
    assert client.get(picture).status_code == 200
    owner.post(reverse("owner:hide-deck", args=[deck.slug]))
    assert [each.get(picture).status_code for each in (client, owner)] == [404, 404]
    assert "has hidden" in deck.organisers.get().notifications.first().text
    page = owner.get(reverse("owner:decks")).text
    assert deck.title in page
    assert str(edition.cards.first().pk) not in page


def test_the_owner_takes_down_a_deck_once_its_organiser_is_locked_out(owner, client):
    edition = make_edition(3, Visibility.PUBLIC)
    url, files = (
        reverse("owner:take-deck-down", args=[edition.deck.slug]),
        [c.image.file("large") for c in edition.cards.all()],
    )
    Export.objects.create(edition=edition, format="archive", state=State.DONE)
    assert "can sign in" in owner.post(url).text
    assert url not in owner.get(reverse("owner:decks")).text

    lock_out(owner, edition.deck.organisers.get())
    assert url in owner.get(reverse("owner:decks")).text
    owner.post(url)
    assert client.get(edition.deck.get_absolute_url()).status_code != 200
    jobs.run_all()
    assert [card.is_taken_down for card in edition.cards.all()] == [True] * 3
    assert not any(map(default_storage.exists, files))
    assert not Export.objects.exists()


def test_an_abandoned_deck_gets_an_organiser_and_its_photographers_hear_of_it(owner):
    edition, heir, photographer = make_edition(2, Visibility.CALL), make_user(), make_user()
    edition.cards.update(account=photographer)
    url = reverse("owner:appoint-to-deck", args=[edition.deck.slug])
    assert "can sign in" in owner.post(url, {"email": heir.email}).text
    lock_out(owner, edition.deck.organisers.get())
    owner.post(url, {"email": heir.email})
    assert edition.deck.organisers.contains(heir)
    assert f"made {heir} an organiser" in photographer.notifications.get().text


def test_the_owner_deletes_a_locked_out_organisers_call(owner):
    organiser = make_member(make_call(), Role.ORGANISER)
    member, picture = make_member(organiser.call), make_picture(organiser)
    url, original = reverse("owner:delete-call", args=[organiser.call.slug]), layer_of(picture).scan.original
    assert "can sign in" in owner.post(url).text
    lock_out(owner, organiser.user)
    assert url in owner.get(reverse("owner:calls")).text
    owner.post(url)
    jobs.run_all()
    assert not Call.objects.exists()
    assert not default_storage.exists(original)
    assert "owner has deleted" in member.user.notifications.get().text


def test_other_peoples_pictures_do_not_go_with_it(owner):
    organiser = make_member(make_call(), Role.ORGANISER, make_user(is_active=False))
    make_picture(make_member(organiser.call))
    assert "other people have submitted" in owner.post(reverse("owner:delete-call", args=[organiser.call.slug])).text
    assert organiser.call.memberships.active().count() == 2


def test_locking_out_revokes_the_links_that_nobody_else_could(owner):
    user, alone, shared = make_user(), make_call(), make_call()
    for call in (alone, shared):
        make_member(call, Role.ORGANISER, user)
    make_member(shared, Role.ORGANISER)
    Deck.objects.create(slug="deck", invitation="token").organisers.add(user)
    lock_out(owner, user)
    assert list(Call.objects.exclude(invitation="")) == [shared]
    assert Deck.objects.get().invitation == ""
