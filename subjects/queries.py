"""What pictures and cards show. All of it works without the model, and then finds nothing.

Nothing here asks who is looking: hand it only what the reader may see. Only `rank` and `search` run the model, so keep
them outside transactions, and limit their rate in the view. `subjects.seeing.has_model` says whether they can answer.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from images.models import ShowsImage
from runtime.compiled import compiled_query
from runtime.database import release_connection
from subjects import seeing
from subjects.models import Depiction
from vision import model_files, vectors, vocabulary
from vision.vectors import Vectors
from vision.vocabulary import Term

Shown = TypeVar("Shown", bound=ShowsImage)

# Of agreements. A match is nearly as good as the best, and is either plain in itself or stands out from the usual one.
NEARLY_AS_GOOD = 0.04
PLAIN = 0.045
STANDS_OUT = 0.06


class Described(NamedTuple):
    pks: list[UUID]  # of the pictures or cards
    vectors: Vectors  # a unit row for each


class Match(NamedTuple):
    pk: UUID  # of the picture or card
    agreement: float  # about 0.12 for a good description, and about 0 for a wrong one


def described(shown: QuerySet[Shown]) -> Described:
    """Those of these pictures or cards that are described, in the queryset's order. One query, and no model objects."""
    current = shown.filter(image__depiction__model=model_files.NAME)
    rows = [row for row in current.values_list("pk", "image__depiction__vector") if row[1] != vectors.UNKNOWN]
    return Described([pk for pk, _vector in rows], vectors.unpack([vector for _pk, vector in rows]))


def vectors_of(image_ids: Sequence[UUID]) -> Vectors:
    """A row for each image, in this order; all zero for one that is not described. For thousands, use `described`."""
    known = dict(_depictions(image_ids).values_list("image", "vector"))
    return vectors.unpack([known.get(pk, vectors.UNKNOWN) for pk in image_ids])


def subjects_of(image_ids: list[UUID]) -> dict[UUID, list[Term]]:
    """Up to three subjects for each described image, the plainest first. A `Term.label` is in the reader's language."""
    return {pk: vocabulary.named(words) for pk, words in _words(images=image_ids)}


@compiled_query
def _words(*, images: list[UUID]) -> QuerySet[Depiction, tuple[UUID, list[str]]]:
    return _depictions(images).values_list("image", "words")


def rank(shown: QuerySet[Shown], words: str) -> list[Match]:
    """All that are described, the best match first. Ties go by id, which tells nothing of who sent what, or when."""
    if not (any(map(str.isalnum, words)) and seeing.has_model()):
        return []
    with ThreadPoolExecutor(1) as meanwhile:  # the model and the database each take about as long
        phrase = meanwhile.submit(seeing.describe_phrase, words)
        pks, pictures = described(shown.order_by())
        release_connection()
    agreements = np.einsum("ij,j->i", pictures, phrase.result())  # `@` would wake a thread for each core
    return sorted(map(Match, pks, agreements.tolist()), key=lambda match: (-match.agreement, match.pk))


def search(shown: QuerySet[Shown], words: str) -> list[Match]:
    """The head of `rank`: those that may really show it. Often a handful, and none if nothing comes near."""
    if not (matches := rank(shown, words)):
        return []
    best, usual = matches[0].agreement, matches[len(matches) // 2].agreement
    least = max(best - NEARLY_AS_GOOD, min(PLAIN, usual + STANDS_OUT))
    return list(takewhile(lambda match: match.agreement >= least, matches))


def _depictions(image_ids: Iterable[UUID] | QuerySet[Any]) -> QuerySet[Depiction]:
    return Depiction.objects.filter(image__in=image_ids, model=model_files.NAME)
