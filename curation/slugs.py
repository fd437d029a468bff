from itertools import chain, count
from typing import Any

from django.db.models import Model
from django.utils.text import slugify

RESERVED = {"new", "import"}


def free_slug(model: type[Model], title: str, fallback: str) -> str:
    """A readable slug that no row has yet. A title without Latin letters gets the fallback."""
    stem = slugify(title)[:60].strip("-_") or fallback
    rows: Any = model._default_manager.filter(slug__startswith=stem)
    taken = RESERVED | set(rows.values_list("slug", flat=True))
    return next(slug for slug in chain([stem], (f"{stem}-{n}" for n in count(2))) if slug not in taken)
