from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery

from curation import film_index
from curation.models import Call, Film, Layer, Lookalike, Membership, Picture, Print, Upload
from darkroom.recipe import MOST_LAYERS, Recipe
from darkroom.tag_blocks import UNREAD_LETTER
from films import catalogue

MOST_COUNTED = 100


@dataclass(frozen=True)
class Roll:
    name: str
    pictures: list[Picture]

    @property
    def kind(self) -> str:
        """The kind that all its pictures share, if they do."""
        kinds = {kind_of(picture) for picture in self.pictures}
        return kinds.pop() if len(kinds) == 1 else ""

    @property
    def films(self) -> list[Film]:
        return list(dict.fromkeys(film for picture in self.pictures for film in picture.films))

    @property
    def has_unread_letters(self) -> bool:
        details = [getattr(picture, name) for picture in self.pictures for name in film_index.DETAILS]
        return any(UNREAD_LETTER in str(text) for text in [*self.films, *details])


@dataclass(frozen=True)
class Place:
    number: int  # from 1
    previous: UUID | None
    next: UUID | None


def kind_of(picture: Picture) -> str:
    return "" if picture.blend else Recipe.from_json(picture.layers.all()[0].recipe).kind


def own_pictures(member: Membership) -> QuerySet[Picture]:
    first_scan = "layers__scan__file_name"
    pictures = member.pictures.filter(layers__position=0).with_films().defer("likeness")
    return pictures.order_by("-submitted_at", first_scan, "pk")


def rolls(pictures: Iterable[Picture]) -> list[Roll]:
    """Pictures of the same roll name or, without one, those that were dropped in together."""
    grouped: dict[str | datetime | None, Roll] = {}
    for picture in pictures:
        key = None if picture.blend else picture.roll or picture.layers.all()[0].scan.uploaded_at
        grouped.setdefault(key, Roll(picture.roll if key else "", [])).pictures.append(picture)
    return list(grouped.values())


def roll_of(picture: Picture) -> list[Picture]:
    """The whole roll, this picture included."""
    in_play = own_pictures(picture.photographer).filter(Q(status=Picture.Status.SUBMITTED) | Q(pk=picture.pk))
    is_a_print = Print.objects.filter(picture=picture).exists()  # prints and negatives never share a look
    in_play = in_play.filter(print__isnull=not is_a_print)
    return next(roll.pictures for roll in rolls(in_play) if picture in roll.pictures)


def place_of(viewer: Membership, picture: Picture) -> Place:
    """Among the viewer's own pictures if it is one, and otherwise in the curators' list."""
    if picture.photographer_id == viewer.pk:
        own = [None, *own_pictures(viewer).values_list("pk", flat=True), None]
        number = own.index(picture.pk)
        return Place(number, own[number - 1], own[number + 1])
    listed = viewer.call.pictures.filter(status=picture.status)
    # Without the viewer's own, where the way on would turn into the other list.
    ids = listed.exclude(photographer=viewer).order_by("pk").values_list("pk", flat=True)
    number = listed.filter(pk__lte=picture.pk).count()
    return Place(number, ids.filter(pk__lt=picture.pk).last(), ids.filter(pk__gt=picture.pk).first())


def unsettled_uploads(member: Membership) -> QuerySet[Upload]:
    return member.uploads.exclude(state=Upload.State.DONE).order_by("begun_at", "file_name")


def refusals(uploads: Iterable[Upload]) -> list[tuple[str, list[Upload]]]:
    """By reason, since a roll that is sent twice is refused 36 times."""
    by_reason: dict[str, list[Upload]] = {}
    for upload in uploads:
        if upload.state == Upload.State.REFUSED:
            by_reason.setdefault(upload.reason, []).append(upload)
    return list(by_reason.items())


def films(call: Call) -> QuerySet[Film]:
    """The lines of the index card."""
    return call.films.filter(merged_into=None).order_by("name")


def merged_films(call: Call) -> QuerySet[Film]:
    return call.films.exclude(merged_into=None).select_related("merged_into")


def films_by_key(call: Call) -> dict[str, Film]:
    """The film that each spelling leads to."""
    return {film.key: film.standing_for for film in call.films.select_related("merged_into")}


def counted_films(call: Call) -> QuerySet[Film]:
    """Each with a `picture_count` that is exact up to `MOST_COUNTED`, so that a huge call is as quick as a club's."""
    enough = _submitted_layers().order_by().values(counted=F("picture"))[: MOST_COUNTED * MOST_LAYERS + 1]
    template = "(SELECT COUNT(DISTINCT counted) FROM (%(subquery)s) AS enough)"
    return films(call).annotate(picture_count=Subquery(enough, IntegerField(), template=template))


def unpriced_films(call: Call) -> QuerySet[Film]:
    """Only those that a card could name."""
    return films(call).filter(Exists(_submitted_layers()), price=None)


def _submitted_layers() -> QuerySet[Layer]:
    """Of the film in the outer query."""
    return Layer.objects.filter(scan__film=OuterRef("pk"), picture__status=Picture.Status.SUBMITTED)


def film_suggestions(call: Call) -> dict[str, str]:
    """Names to offer, the call's own first, each with a label that holds its other names, for browsers to match."""
    labels = {stock.name: " · ".join([stock.name, *stock.aliases[:4]]) for stock in catalogue.stocks()}
    return {name: labels.get(name, name) for name in films(call).values_list("name", flat=True)} | labels


def lookalikes(call: Call) -> QuerySet[Lookalike]:
    pairs = Lookalike.objects.filter(picture__call=call).select_related("picture", "other").order_by("picture", "other")
    return pairs.filter(picture__status=Picture.Status.SUBMITTED, other__status=Picture.Status.SUBMITTED)
