"""A film index on its way in: what was typed, with its gaps filled from a roll log or the scan's tags."""

from typing import Any

from curation.models import Picture
from darkroom.tags import FilmTags
from films import catalogue
from images.models import Roll

DETAILS = ("speed", "format", "roll", "frame", "camera", "title", "description")  # all but the film
STORED = tuple(name for name in DETAILS if name != "roll")  # on the picture; its roll is its frame's
TELLING = ("roll", "frame", "camera", "title", "description")  # what could give a photographer away
ERASED = {name: "" for name in TELLING if name in STORED}

Index = dict[str, Any]  # "film", and any of DETAILS


def filled_in(index: Index, tags: FilmTags | None) -> Index:
    """What was typed wins, except that "Unknown film" gives way to a name."""
    if tags is None:
        return index
    tagged = {name: _fitted(name, getattr(tags, "gauge" if name == "format" else name)) for name in DETAILS}
    typed = {name: value for name, value in index.items() if value}
    if catalogue.film_key(tags.film) and catalogue.find(typed.get("film", "")) == catalogue.UNKNOWN:
        del typed["film"]
    return {"film": tags.film if catalogue.film_key(tags.film) else "", **tagged, **typed}


def model_field(name: str) -> Any:
    return Roll._meta.get_field("name") if name == "roll" else Picture._meta.get_field(name)


def _fitted(name: str, value: str | int | None) -> str | int | None:
    return value[: model_field(name).max_length] if isinstance(value, str) else value
