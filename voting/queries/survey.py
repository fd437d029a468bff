"""The deck and some other pictures, as the traits that advice is made from. It only orders and explains."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

import numpy as np
from django.db.models import F, Q, TextChoices
from django.utils.translation import gettext_lazy as _

from curation.models import Call, Picture
from darkroom import likeness
from subjects import seeing
from subjects.queries import described
from vision import traits, vectors, vocabulary
from vision.traits import Traits
from voting.models import Place, Placement
from voting.queries.board import pictures_away, pictures_in
from voting.tally.result import Reason

MOST_CARDS = 1000  # so many have everything already
SHORTLIST = 600  # how far down the scores advice looks, so that a huge call is as quick as a club's


class Lens(TextChoices):
    SUBJECT = "subject", _("Subject")
    MOOD = "mood", _("Mood")
    COLOUR = "colour", _("Colour")


@dataclass(frozen=True)
class Survey:
    ids: list[UUID]  # one for each row of the traits
    cards: range  # the rows of those that are in
    traits: Traits
    lens: Lens
    sees_subjects: bool

    @cached_property
    def row(self) -> dict[UUID, int]:
        return {pk: row for row, pk in enumerate(self.ids)}

    @property
    def others(self) -> range:
        return range(len(self.cards), len(self.ids))

    @property
    def has_model(self) -> bool:
        return seeing.has_model()


def survey(call: Call, others: Iterable[UUID], lens: Lens = Lens.SUBJECT) -> Survey:
    """By colour, whatever the lens, until most of them are described."""
    deck = list(pictures_in(call).order_by("pk").values_list("pk", flat=True)[:MOST_CARDS])
    ids = list(dict.fromkeys([*deck, *others]))
    known, known_vectors = described(Picture.objects.filter(pk__in=ids))
    sees_subjects = 2 * len(known) > len(ids)
    if lens == Lens.COLOUR or not sees_subjects:
        return Survey(ids, range(len(deck)), _colours(ids), Lens.COLOUR, sees_subjects)
    row, pictures = {pk: row for row, pk in enumerate(ids)}, np.zeros((len(ids), vectors.WIDTH), np.float32)
    pictures[[row[pk] for pk in known]] = known_vectors
    terms = vocabulary.MOODS if lens == Lens.MOOD else vocabulary.SUBJECTS
    return Survey(ids, range(len(deck)), traits.from_vectors(pictures, terms), lens, sees_subjects)


def shortlist(call: Call) -> list[UUID]:
    """Pictures that are not in: the proposed, and then by score. Of the rest, none that nobody was for."""
    # The ranking joins two narrow tables and no pictures, since it goes through the whole call.
    had_a_friend = Q(place=Place.OUT) & ~Q(entry__reason=Reason.UNSUPPORTED)
    left = Placement.objects.filter(Q(place=Place.PROPOSED) | had_a_friend, call=call)
    ranked = left.exclude(picture__in=pictures_away(call)).order_by(
        "-place", F("entry__score").desc(nulls_last=True), "pk"
    )
    found = list(ranked.values_list("pk", flat=True)[:SHORTLIST])
    never_placed = call.pictures.submitted().filter(placement=None).order_by("pk")
    return [*found, *never_placed.values_list("pk", flat=True)[: SHORTLIST - len(found)]]


def _colours(ids: Sequence[UUID]) -> Traits:
    found = dict(Picture.objects.filter(pk__in=ids).values_list("pk", "image__likeness"))
    return traits.from_colours([likeness.mean_colour(bytes(found[pk])) if found.get(pk) else None for pk in ids])
