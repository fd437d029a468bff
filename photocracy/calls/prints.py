"""What the print stage asks of whom."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from curation.models import Call, Film, Membership, Picture, Submission
from curation.models.pictures import PictureQuerySet
from images.models import Layer
from voting.queries import pictures_in


@dataclass(frozen=True)
class Negative:
    roll: str
    frame: str
    film: Film
    file_name: str


@dataclass(frozen=True)
class Order:
    """One card's print."""

    picture: Picture
    negatives: list[Negative]
    is_in: bool
    upload: Submission | None  # the latest, if it is still being developed or was refused

    @property
    def is_busy(self) -> bool:
        return self.picture.is_developing or bool(self.upload and self.upload.state == Submission.State.DEVELOPING)


@dataclass(frozen=True)
class PrintList:
    photographer: Membership
    orders: list[Order] = field(default_factory=list)

    @property
    def outstanding(self) -> int:
        return sum(not order.is_in for order in self.orders)


def to_print(call: Call) -> PictureQuerySet:
    """Cards of an earlier edition are finished already."""
    return pictures_in(call).filter(carried=None)


def outstanding(call: Call) -> QuerySet[Picture]:
    return to_print(call).filter(print__isnull=True)


def print_lists(member: Membership) -> list[PrintList]:
    """The member's own list. An organiser gets everybody's after it, the furthest behind first."""
    call = member.call
    pictures = to_print(call) if member.is_organiser else to_print(call).filter(photographer=member)
    unsettled = Submission.objects.filter(replaces__call=call, purpose=Submission.Purpose.PRINT)
    states = [Submission.State.DEVELOPING, Submission.State.REFUSED]
    uploads = {upload.replaces_id: upload for upload in unsettled.filter(state__in=states).order_by("begun_at")}
    # A combination has no roll or frame of its own: the pictures that it was made from have them.
    sources = call.pictures.filter(image__frame__in=Layer.objects.exclude(source=None).values("source"))
    places = {source.image.frame_id: source for source in sources.select_related("image__frame__roll")}
    lists: dict[Membership, PrintList] = {}
    pictures = pictures.with_films().select_related("photographer__user", "print__negative", "image__frame__roll")
    pictures = pictures.prefetch_related("image__layers__scan", "print__negative__layers__scan").order_by("pk")
    for picture in sorted(pictures, key=_place_on_film):
        order = Order(picture, _negatives(picture, places), hasattr(picture, "print"), uploads.get(picture.pk))
        lists.setdefault(picture.photographer, PrintList(picture.photographer)).orders.append(order)
    return sorted(lists.values(), key=lambda each: (each.photographer != member, -each.outstanding))


def _place_on_film(picture: Picture) -> tuple[str, int, str]:
    return picture.roll, len(picture.frame), picture.frame  # so that frame 9 comes before 10


def _negatives(picture: Picture, places: dict[int, Picture]) -> list[Negative]:
    layers = (picture.print.negative if hasattr(picture, "print") else picture.image).layers.all()
    found = []
    for layer, line in zip(layers, picture.film_lines.all(), strict=False):
        source = places.get(layer.source_id or 0, picture)
        found.append(Negative(source.roll, source.frame, line.film, layer.scan.file_name))
    return found
