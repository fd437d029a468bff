"""What the print stage asks of whom."""

from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet

from curation.models import Call, Film, Layer, Membership, Picture, Upload
from decks.models import Carried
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
    upload: Upload | None  # the latest, if it is still being developed or was refused

    @property
    def is_busy(self) -> bool:
        return self.picture.is_developing or bool(self.upload and self.upload.state == Upload.State.DEVELOPING)


@dataclass(frozen=True)
class PrintList:
    photographer: Membership
    orders: list[Order] = field(default_factory=list)

    @property
    def outstanding(self) -> int:
        return sum(not order.is_in for order in self.orders)


def to_print(call: Call) -> QuerySet[Picture]:
    """Cards of an earlier edition are finished already."""
    return pictures_in(call).exclude(pk__in=Carried.objects.values("picture"))


def outstanding(call: Call) -> QuerySet[Picture]:
    return to_print(call).filter(print__isnull=True)


def print_lists(member: Membership) -> list[PrintList]:
    """The member's own list. An organiser gets everybody's after it, the furthest behind first."""
    call = member.call
    pictures = to_print(call) if member.is_organiser else to_print(call).filter(photographer=member)
    unsettled = Upload.objects.filter(replaces__call=call, is_print=True)
    states = [Upload.State.DEVELOPING, Upload.State.REFUSED]
    uploads = {upload.replaces_id: upload for upload in unsettled.filter(state__in=states).order_by("begun_at")}
    # A combination has no roll or frame of its own: the pictures that it was made from have them.
    plain = Layer.objects.filter(picture__call=call, picture__blend="", position=0)
    places = {scan: (roll, frame) for scan, roll, frame in plain.values_list("scan", "picture__roll", "picture__frame")}
    lists: dict[Membership, PrintList] = {}
    ordered = pictures.select_related("photographer__user", "print__negative").defer("likeness").order_by("roll", "pk")
    for picture in sorted(ordered.prefetch_related("layers__scan__film"), key=_place_on_film):
        order = Order(picture, _negatives(picture, places), hasattr(picture, "print"), uploads.get(picture.pk))
        lists.setdefault(picture.photographer, PrintList(picture.photographer)).orders.append(order)
    return sorted(lists.values(), key=lambda each: (each.photographer != member, -each.outstanding))


def _place_on_film(picture: Picture) -> tuple[str, int, str]:
    return picture.roll, len(picture.frame), picture.frame  # so that frame 9 comes before 10


def _negatives(picture: Picture, places: dict[UUID, tuple[str, str]]) -> list[Negative]:
    layers = list(picture.layers.all())
    scans = [picture.print.negative if hasattr(picture, "print") else layers[0].scan, *(one.scan for one in layers[1:])]
    own = (picture.roll, picture.frame)
    return [
        Negative(*(own if len(layers) == 1 else places.get(scan.pk, own)), layer.scan.film, scan.file_name)
        for layer, scan in zip(layers, scans, strict=True)
    ]
