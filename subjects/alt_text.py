"""A few words for screen readers, where nobody has described a picture or its description is still secret."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext as _

from images.models import ShowsImage
from subjects.queries import subjects_of


def alt_texts(shown: Iterable[ShowsImage], *, may_read: bool = False) -> dict[UUID, str]:
    """By each one's id, in one query. `may_read` says that this reader may see what photographers wrote."""
    shown = list(shown)
    subjects, texts = subjects_of([each.image_id for each in shown]), {}
    for each in shown:
        if may_read and (description := getattr(each, "description", "")):
            texts[each.pk] = description
        elif terms := subjects.get(each.image_id):
            words = ", ".join(term.label for term in terms)
            texts[each.pk] = _("Automatic description: %(words)s") % {"words": words}
    return texts
