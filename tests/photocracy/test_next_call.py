"""A deck grows: a call starts from an edition, and ends in the next one."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from curation.actions.calls import close_early
from curation.models import Call, Standing
from decks.actions import drafts
from decks.actions.takedowns import take_down
from decks.models import Card, Deck
from games.queries import CardFigures
from photocracy.calls import checks
from runtime import files
from tests.factories import PRICES, make_edition, make_member, make_picture
from voting.actions import open_board, open_round, put_in_deck

pytestmark = pytest.mark.django_db


def organiser_of(edition):
    edition.deck.organisers.update(opens_calls=True)
    return edition.deck.organisers.get()


def open_next_call(client, edition, **fields):
    url = reverse("next-call", args=[edition.deck.slug, edition.number])
    suggested = {field.name: field.value() for field in client.get(url).context["form"] if field.value()}
    deadline = f"{timezone.now() + timedelta(days=9):%Y-%m-%dT%H:%M}"
    client.post(url, suggested | {"deadline": deadline} | fields)
    return Call.objects.latest("pk")


def credited(edition):
    return [
        (card.photographer, card.licence, [*map(str, card.films.all())], card.image)
        for card in edition.cards.prefetch_related("films")
    ]


def test_a_new_call_ends_in_the_next_edition(client_of):
    first = make_edition(100)
    member, banned = make_member(first.call), make_member(first.call, standing=Standing.BANNED)
    draft = drafts.begin_corrections(first.deck)
    drafts.correct_card(draft.cards.first(), ["Fomapan 100", "Kodak Gold 200"], photographer="A guest", licence="CC0")
    Card.objects.filter(edition=draft, number=1).update(account=None)
    second = drafts.publish_draft(draft)
    client = client_of(founder := organiser_of(first))

    call = open_next_call(client, second, deck_size=101, currency="JPY", licence="CC-BY-4.0")
    assert (call.currency, dict(call.films.values_list("name", "price"))) == ("EUR", PRICES)
    standings = dict(call.memberships.values_list("user", "standing"))
    assert standings == {founder.pk: "active", member.user_id: "active", banned.user_id: "banned"}
    assert member.user.notifications.count() == 1

    organiser, new = call.memberships.get(user=founder), make_picture(call.memberships.get(user=member.user))
    close_early(organiser)
    open_board(organiser)
    put_in_deck(organiser, [new])
    client.post(reverse("finalise", args=[call.slug]))

    third = Deck.objects.get().editions.latest()
    *kept, added = credited(third)
    assert (third.number, third.call, kept) == (3, call, credited(second))
    assert added[:2] == (member.user.display_name, "CC BY 4.0")


def test_the_gallery_shows_how_a_card_has_been_played(client_of, monkeypatch):
    edition = make_edition(2)
    figures = {card.pk: CardFigures(played=7 * (card.number - 1), chosen=3) for card in edition.cards.all()}
    monkeypatch.setattr("photocracy.views.decks.card_figures", {edition: figures}.get)
    page = client_of(organiser_of(edition)).get(edition.deck.get_absolute_url()).text
    assert (page.count("Played"), "Played 7×, chosen 3×" in page) == (1, True)


def test_the_first_round_is_on_the_new_pictures_only(client_of):
    edition = make_edition(3)
    organiser = open_next_call(client_of(organiser_of(edition)), edition).memberships.get()
    new = make_picture(make_member(organiser.call))
    close_early(organiser)
    assert [entry.picture for entry in open_round(organiser).entries.all()] == [new]


def test_a_picture_that_is_taken_down_cannot_come_back_through_the_next_call(client_of):
    edition = make_edition(1)
    client = client_of(organiser_of(edition))
    picture = open_next_call(client, edition).pictures.get()
    take_down(edition.cards.get())
    for name, fields in {"readmit": {}, "restore": {}, "set-kind": {"kind": "bw-negative"}}.items():
        assert "taken down" in client.post(reverse(f"curation:{name}", args=[picture.pk]), fields).text
    assert checks.selection(picture.call) == []


def test_growing_a_deck_stores_nothing(client_of):
    edition, before = make_edition(2), set(files.walk())
    call = open_next_call(client_of(organiser_of(edition)), edition)
    assert {picture.image for picture in call.pictures.all()} == {card.image for card in edition.cards.all()}
    assert set(files.walk()) == before


def test_the_cards_that_came_along_are_nobodys_submissions(client_of):
    edition = make_edition(3)
    make_member(edition.call)
    client = client_of(organiser_of(edition))
    call = open_next_call(client, edition)
    assert client.get(call.get_absolute_url()).context["step"].title == "Submit your pictures"
    make_picture(call.memberships.get(user=organiser_of(edition)))
    assert client.get(call.get_absolute_url()).context["step"].title == "You have submitted 1 picture"


def test_the_crop_preview_has_the_number_that_the_card_will_have(client_of, monkeypatch):
    first = make_edition(98)
    client = client_of(organiser_of(first))
    organiser = open_next_call(client, first, deck_size=100).memberships.get()
    new = [make_picture(make_member(organiser.call)) for _ in range(2)]
    close_early(organiser)
    open_board(organiser)
    put_in_deck(organiser, new)
    monkeypatch.setattr("decks.previews.face", lambda picture, number, *look: b"%d" % number)
    shown = {}
    for picture in [*new, *organiser.pictures.all()[:3]]:
        preview = client_of(picture.photographer).get(reverse("crop", args=[picture.pk]), {"preview": "face"})
        shown[int(preview.content)] = picture.image_id
    client.post(reverse("finalise", args=[organiser.call.slug]))
    cards = first.deck.editions.get(number=2).cards.filter(image__in=shown.values())
    assert dict(cards.values_list("number", "image")) == shown
    assert len(shown) == 5
