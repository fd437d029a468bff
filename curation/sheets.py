"""A photographer's contact sheet in one call: the frames of their rolls, and which of those are pictures there."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone

from curation import film_index, queries
from curation.models import GRACE, Call, Membership, Picture
from darkroom.tag_blocks import UNREAD_LETTER
from images.models import PLACEHOLDER, SIZES, Frame, Image, Roll
from members.models import User


@dataclass(frozen=True)
class Cell:
    """A frame, with its picture in this call if it has one."""

    frame: Frame
    picture: Picture | None = None
    can_be_ticked: bool = False

    @property
    def shown(self) -> Picture | Frame:
        return self.picture or self.frame

    @property
    def image(self) -> Image:
        assert self.shown.image is not None  # as for any frame that is on a roll
        return self.shown.image

    @property
    def is_submitted(self) -> bool:
        return self.picture is not None and self.picture.status == Picture.Status.SUBMITTED

    @property
    def name(self) -> str:
        title = self.picture.title if self.picture else self.frame.index.get("title")
        return title or next((layer.scan.file_name for layer in self.image.layers.all()), "")

    @property
    def urls(self) -> dict[str, str]:
        return self.picture.urls if self.picture else _urls(self.image)

    @property
    def shape(self) -> tuple[int, int]:
        return self.image.shape

    @property
    def link(self) -> str:
        return reverse("curation:picture" if self.picture else "images:editor", args=[self.shown.pk])

    @property
    def words(self) -> list[object]:
        """Those of its film index."""
        if self.picture:
            return [*self.picture.films, *(getattr(self.picture, name) for name in film_index.DETAILS)]
        return list(self.frame.index.values())


@dataclass(frozen=True)
class Look:
    """One way of developing a frame, of two between which the darkroom cannot decide."""

    kind: str
    urls: dict[str, str]
    shape: tuple[int, int]


@dataclass(frozen=True)
class Sleeve:
    """The cells of one roll, or those that are on none."""

    roll: Roll | None
    cells: list[Cell] = field(default_factory=list)

    @property
    def kind(self) -> str:
        """The kind that all its frames share, if they do."""
        kinds = {queries.kind_of(cell.frame) for cell in self.cells if not cell.image.is_blank}
        return kinds.pop() if len(kinds) == 1 else ""

    @property
    def films(self) -> list[str]:
        named = [film.name for cell in self.cells if cell.picture for film in cell.picture.films]
        return list(dict.fromkeys(named or ([self.roll.film] if self.roll else [])))

    @property
    def has_unread_letters(self) -> bool:
        words = [self.roll, *self.films, *(word for cell in self.cells for word in cell.words)]
        return any(UNREAD_LETTER in str(word) for word in words)

    @property
    def is_developing(self) -> bool:
        if self.roll and not self.roll.is_judged:
            return True
        if self.roll and self.roll.other_look and self.roll.other_look.state == Image.State.LATENT:
            return True
        return any(cell.shown.is_developing for cell in self.cells)

    @property
    def tickable(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.can_be_ticked]

    @property
    def unused(self) -> list[Cell]:
        """No call has a picture of these, so they can be deleted."""
        return [cell for cell in self.cells if not cell.frame.is_used]  # type: ignore[attr-defined]

    @property
    def looks(self) -> list[Look]:
        """To choose between, unless the photographer has settled that frame's kind by hand."""
        other = self.roll.other_look if self.roll else None
        present = other.frame.latest_image if other and other.frame.roll == self.roll else None
        if not (other and present and present.is_automatic and present.is_developed and other.is_developed):
            return []
        return [Look(image.layers.get().read_recipe().kind, _urls(image), image.shape) for image in (present, other)]


def rolls_of(member: Membership) -> QuerySet[Roll]:
    laid_out = Q(pk__in=member.rolls.values("pk")) | Q(pk__in=member.pictures.values("image__frame__roll"))
    return Roll.objects.filter(laid_out, photographer=member.user_id)


def frames_of(member: Membership) -> QuerySet[Frame]:
    """The newest rolls first, each in its order, after the pictures that are on none."""
    on_a_roll = Q(roll__in=rolls_of(member), image__isnull=False)
    frames = Frame.objects.filter(on_a_roll | Q(pk__in=member.pictures.values("image__frame")))
    frames = _to_show(frames).select_related("roll", "next_image").prefetch_related("next_image__layers")
    return frames.order_by(F("roll__begun_at").desc(nulls_first=True), "roll_id", "added_at", "place", "pk")


def sleeves(member: Membership, frames: Iterable[Frame]) -> list[Sleeve]:
    frames, pictures = list(frames), defaultdict[int, list[Picture]](list)
    ids = [frame.pk for frame in frames]
    for picture in queries.own_pictures(member).filter(image__frame__in=ids):
        pictures[picture.image.frame_id].append(picture)
    new = set(submittable(member).filter(pk__in=ids).values_list("pk", flat=True))
    grouped: dict[Roll | None, Sleeve] = {}
    for frame in frames:
        roll = frame.roll if frame.roll and frame.roll.photographer_id == member.user_id else None  # or a deck lent it
        cells = [Cell(frame, each, _can_move(member.call, each)) for each in pictures[frame.pk]]
        grouped.setdefault(roll, Sleeve(roll)).cells.extend(cells or [Cell(frame, None, frame.pk in new)])
    return list(grouped.values())


def whole_sleeves(rolls: QuerySet[Roll]) -> list[Sleeve]:
    """Apart from any call."""
    frames = Prefetch("frames", _to_show(Frame.objects.exclude(image=None)))
    return [Sleeve(roll, [Cell(frame) for frame in roll.frames.all()]) for roll in rolls.prefetch_related(frames)]


def all_rolls(user: User) -> QuerySet[Roll]:
    return user.rolls.order_by("-begun_at", "pk")


def other_rolls(member: Membership) -> QuerySet[Roll]:
    """Those that could serve this call too."""
    return all_rolls(member.user).exclude(pk__in=rolls_of(member))


def submittable(member: Membership) -> QuerySet[Frame]:
    """Their frames that could now become new pictures in this call."""
    call = member.call
    frames = Frame.objects.filter(roll__in=rolls_of(member), image__state=Image.State.DEVELOPED)
    frames = frames.exclude(pk__in=member.pictures.values("image__frame"))
    if call.takes_pictures:
        return frames
    in_grace = frames.filter(added_at__lt=call.deadline, developed_at__gt=timezone.now() - GRACE)
    return in_grace.none() if call.selection_is_locked else in_grace


def waiting(member: Membership) -> QuerySet[Frame]:
    """Those of them that were dropped in, or laid out, for this very call."""
    return submittable(member).filter(roll__in=member.rolls.all())


def last_moment(member: Membership) -> datetime:
    """Until when every one of those can be submitted."""
    if member.call.takes_pictures:
        return member.call.deadline
    first = submittable(member).order_by("developed_at").values_list("developed_at", flat=True).first()
    return first + GRACE if first else member.call.deadline


def is_used() -> Exists:
    """Of the frame in the outer query: some call has a picture of it, if only a withdrawn one."""
    return Exists(Picture.objects.filter(image__frame=OuterRef("pk")))


def _to_show(frames: QuerySet[Frame]) -> QuerySet[Frame]:
    return frames.annotate(is_used=is_used()).select_related("image").prefetch_related("image__layers__scan")


def _can_move(call: Call, picture: Picture) -> bool:
    return not call.is_final and picture.status in {Picture.Status.SUBMITTED, Picture.Status.WITHDRAWN}


def _urls(image: Image) -> dict[str, str]:
    if not image.is_developed:
        return dict.fromkeys(SIZES, static(PLACEHOLDER))
    return {size: reverse("curation:frame-rendition", args=[image.frame_id, image.pk, size]) for size in SIZES}
