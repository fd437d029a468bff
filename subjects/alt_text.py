"""A few words for screen readers, where nobody has described a picture or its description is still secret."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext as _

from images.models import ShowsImage
from subjects.queries import subjects_of


def alt_texts(shown: Iterable[ShowsImage], *, may_read: bool = False) -> dict[UUID, str]:
    """By each one's id, in one query. `may_read` says that this reader may see what photographers wrote."""
    shown = list(shown)
    automatic = automatic_texts([each.image_id for each in shown])
    texts = {each.pk: (may_read and getattr(each, "description", "")) or automatic.get(each.image_id) for each in shown}
    return {pk: text for pk, text in texts.items() if text}


def automatic_texts(image_ids: list[UUID]) -> dict[UUID, str]:
    sentence = _("Automatic description: %(words)s")
    named = {image: ", ".join(term.label for term in terms) for image, terms in subjects_of(image_ids).items()}
    return {image: sentence % {"words": words} for image, words in named.items() if words}
