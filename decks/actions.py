from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from curation.models import Call, Film, Picture, Role
from curation.slugs import free_slug
from decks.models import Card, Deck, Edition, EditionFilm
from runtime import files
from runtime.refusals import Refused


@transaction.atomic
def publish(deck: Deck, call: Call, pictures: Sequence[Picture]) -> Edition:
    """Save a new deck with a first edition: a copy of these pictures, their films and the call's prices."""
    deck.slug = free_slug(Deck, deck.title, "deck")
    deck.save()
    deck.organisers.set(call.memberships.active().filter(role=Role.ORGANISER).values_list("user", flat=True))
    edition = Edition.objects.create(deck=deck, call=call, currency=call.currency)
    films = {film: _copy_film(edition, film) for film in {film for picture in pictures for film in picture.films}}
    cards = Card.objects.bulk_create(_card(edition, number, picture) for number, picture in enumerate(pictures, 1))
    Card.films.through.objects.bulk_create(
        Card.films.through(card=card, editionfilm=films[film])
        for card, picture in zip(cards, pictures, strict=True)
        for film in picture.films
    )
    for card, picture in zip(cards, pictures, strict=True):
        for size in Card.SIZES:
            files.write(card.file(size), files.read(picture.file(size)))
    return edition


def _copy_film(edition: Edition, film: Film) -> EditionFilm:
    if film.price is None:
        raise Refused(_("%(film)s has no price.") % {"film": film})
    return EditionFilm.objects.create(edition=edition, name=film.name, short_name=film.short_name, price=film.price)


def _card(edition: Edition, number: int, picture: Picture) -> Card:
    layers = [
        {"file": layer.scan.original, "recipe": layer.recipe, "placement": layer.placement}
        for layer in picture.layers.all()
    ]
    return Card(
        edition=edition,
        number=number,
        title=picture.title,
        description=picture.description,
        photographer=picture.photographer.user.display_name,
        licence=picture.call.get_licence_display(),
        width=picture.width,
        height=picture.height,
        likeness=picture.likeness,
        source={"blend": picture.blend, "layers": layers},
    )
