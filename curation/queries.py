from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery

from curation.models import Call, Film, Membership, Picture, PictureFilm, Print, Submission
from darkroom.recipe import MOST_LAYERS
from films import catalogue
from images import lookalikes as alike
from images.models import Frame, Upload

MOST_COUNTED = 100


@dataclass(frozen=True)
class Place:
    number: int  # from 1
    previous: UUID | None
    next: UUID | None


def kind_of(shown: Picture | Frame) -> str:
    image = shown.latest_image
    layers = list(image.layers.all()) if image and not image.is_blank else []
    return layers[0].read_recipe().kind if len(layers) == 1 else ""


def own_pictures(member: Membership) -> QuerySet[Picture]:
    """The newest rolls first, each in its order, after those that are on none."""
    pictures = member.pictures.with_films().select_related("image__frame__roll", "next_image")
    frames = [f"image__frame__{name}" for name in ("roll_id", "added_at", "place", "pk")]
    newest = F("image__frame__roll__begun_at").desc(nulls_first=True)
    return pictures.prefetch_related("image__layers__scan", "next_image__layers").order_by(newest, *frames)


def roll_of(picture: Picture) -> list[Picture]:
    """The pictures that can share a look with this one, which is among them. Prints and negatives never do."""
    is_a_print = Print.objects.filter(picture=picture).exists()
    on_it = Q(image__frame__roll=picture.image.frame.roll_id, image__frame__roll__isnull=False, image__blend="")
    in_play = on_it & Q(status=Picture.Status.SUBMITTED, print__isnull=not is_a_print)
    return list(own_pictures(picture.photographer).filter(in_play | Q(pk=picture.pk)))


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


def unsettled_uploads(member: Membership) -> QuerySet[Submission]:
    return member.submissions.exclude(state=Upload.State.DONE).order_by("begun_at", "file_name")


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
    enough = _submitted_lines().order_by().values(counted=F("picture"))[: MOST_COUNTED * MOST_LAYERS + 1]
    template = "(SELECT COUNT(DISTINCT counted) FROM (%(subquery)s) AS enough)"
    return films(call).annotate(picture_count=Subquery(enough, IntegerField(), template=template))


def unpriced_films(call: Call) -> QuerySet[Film]:
    """Only those that a card could name."""
    return films(call).filter(Exists(_submitted_lines()), price=None)


def _submitted_lines() -> QuerySet[PictureFilm]:
    """Of the film in the outer query."""
    return PictureFilm.objects.filter(film=OuterRef("pk"), picture__status=Picture.Status.SUBMITTED)


def film_suggestions(call: Call) -> dict[str, str]:
    """Names to offer, the call's own first, each with a label that holds its other names, for browsers to match."""
    labels = {stock.name: " · ".join([stock.name, *stock.aliases[:4]]) for stock in catalogue.stocks()}
    return {name: labels.get(name, name) for name in films(call).values_list("name", flat=True)} | labels


def lookalikes(call: Call) -> list[list[Picture]]:
    return alike.groups(alike.grouped(call.pictures.submitted()))
