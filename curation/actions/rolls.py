"""Within a call, a photographer's rolls go by their names or, without one, by when they were dropped in."""

from datetime import datetime

from curation.models import Film, Membership, Picture
from curation.sheets import rolls_of
from images import rolls
from images.models import Roll


def roll_named(photographer: Membership, name: str, begun_at: datetime, film: Film) -> Roll:
    known = rolls_of(photographer).filter(name=name)
    found = (known if name else known.filter(begun_at=begun_at)).first()
    return found or Roll.objects.create(photographer=photographer.user, name=name, begun_at=begun_at, film=film.name)


def move_to_roll(picture: Picture, name: str) -> None:
    frame = picture.image.frame
    roll = roll_named(picture.photographer, name, frame.added_at, picture.films[0])
    rolls.put_on(roll, frame.image or picture.image)


def note_film(picture: Picture) -> None:
    """A roll's film is the one that all its pictures name."""
    if roll := picture.image.frame.roll:
        films = Film.objects.filter(call=picture.call_id, lines__picture__image__frame__roll=roll).distinct()
        if len(films) == 1:
            Roll.objects.filter(pk=roll.pk).update(film=films[0].name)
