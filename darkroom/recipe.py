"""How a scan is developed. Recipes are stored for ever: docs/reference/formats.md has the rules for changes."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any, Self

from darkroom.balance import Balance, read_balance
from darkroom.errors import BadRecipe
from darkroom.spots import Spot, read_spots
from darkroom.stored import VERSION, read_flag, read_list, read_number, read_object

Colour = tuple[float, float, float]  # red, green and blue of the undeveloped scan, sRGB-encoded, from 0 to 1
Crop = tuple[float, float, float, float]  # left, top, width and height, as fractions

TONE_RANGES = {
    "exposure": (-3, 3),
    "contrast": (-1, 1),
    "shadows": (-1, 1),
    "highlights": (-1, 1),
    "black_point": (0, 1),
    "white_point": (0, 1),
}
COLOUR_RANGES = {"warmth": (-1, 1), "tint": (-1, 1), "saturation": (-1, 1)}
RECIPE_RANGES = {"straighten": (-45, 45), **TONE_RANGES, **COLOUR_RANGES}
PLACEMENT_RANGES = {"x": (-1, 1), "y": (-1, 1), "scale": (0.1, 4), "strength": (0, 1)}
MOST_LAYERS = 3
SMALLEST_CROP = 0.01
NARROWEST_LEVELS = 0.05  # from the black point to the white
_MEASURED_FROM = ("kind", "straighten", "crop", "base")
_ROUNDING = 0.001  # a page that rounds left and width separately may overshoot the edge by this much


class Kind(StrEnum):
    POSITIVE = "positive"
    COLOUR_NEGATIVE = "colour-negative"
    BW_NEGATIVE = "bw-negative"


class Blend(StrEnum):
    SANDWICH = "sandwich"  # densities add
    DOUBLE_EXPOSURE = "double-exposure"  # light adds


@dataclass(frozen=True, slots=True)
class Recipe:
    """The default leaves a positive untouched. Geometry applies in the order straighten, crop, turns, mirror."""

    kind: Kind = Kind.POSITIVE
    turns: int = 0  # quarter turns clockwise
    mirror: bool = False  # left and right swap
    straighten: float = 0.0  # degrees clockwise, about the scan's centre
    crop: Crop | None = None
    base: Colour | None = None  # the film base; None measures it
    neutral: Colour | None = None  # comes out grey
    exposure: float = 0.0  # stops
    contrast: float = 0.0
    warmth: float = 0.0  # blue to amber
    tint: float = 0.0  # green to magenta
    saturation: float = 0.0  # from grey to twice as strong
    shadows: float = 0.0  # darker to lighter
    highlights: float = 0.0
    black_point: float = 0.0  # the sRGB value that becomes black, after the other tones
    white_point: float = 1.0
    balance: Balance | None = None
    spots: tuple[Spot, ...] = ()  # are healed
    # Version 1 had neither of these, and is read with the opposite of each, so that its pictures keep their look.
    infrared: bool = True  # dust is healed by the scan's infrared channel, if it has one
    old_reading: bool = False  # the few files that release 0.1 misread are read as it did

    @property
    def is_plain(self) -> bool:
        """It leaves a JPEG as it is."""
        return replace(self, infrared=True, old_reading=False) == Recipe()

    def is_measured_like(self, other: "Recipe") -> bool:
        """On the same scan, one balance then serves both."""
        return all(getattr(self, name) == getattr(other, name) for name in _MEASURED_FROM)

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self, dict_factory=_with_lists), "kind": str(self.kind)}

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Validate untrusted input. Missing keys take their defaults, and unknown keys are ignored."""
        fields = read_object(data, "recipe")
        is_old = fields.get("version") == 1
        recipe = cls(
            kind=_read_kind(fields.get("kind", Kind.POSITIVE)),
            turns=_read_turns(fields.get("turns", 0)),
            mirror=read_flag("mirror", fields.get("mirror", False)),
            crop=_read_crop(fields.get("crop")),
            base=_read_colour("base", fields.get("base")),
            neutral=_read_colour("neutral", fields.get("neutral")),
            balance=read_balance(fields.get("balance")),
            spots=read_spots(fields.get("spots", ())),
            infrared=read_flag("infrared", fields.get("infrared", not is_old)),
            old_reading=read_flag("old_reading", fields.get("old_reading", is_old)),
            **_read_numbers(fields, RECIPE_RANGES),
        )
        if recipe.white_point - recipe.black_point < NARROWEST_LEVELS - _ROUNDING:
            raise BadRecipe("white_point", f"must be at least {NARROWEST_LEVELS} above black_point.")
        return recipe


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a layer lies in a combined picture, whose shape is that of the first layer."""

    x: float = 0.0  # how far its centre is moved right, as a fraction of the picture's width
    y: float = 0.0  # and down, as a fraction of the height
    scale: float = 1.0  # at 1 it just covers the picture
    strength: float = 1.0

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, data: object) -> Self:
        return cls(**_read_numbers(read_object(data, "placement"), PLACEMENT_RANGES))


def _with_lists(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: _as_lists(value) for name, value in fields}


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value


def _read_kind(value: object) -> Kind:
    if not isinstance(value, str) or value not in list(Kind):
        raise BadRecipe("kind", f"must be one of {', '.join(Kind)}.")
    return Kind(value)


def _read_turns(value: object) -> int:
    if type(value) is not int or not 0 <= value <= 3:
        raise BadRecipe("turns", "must be 0, 1, 2 or 3.")
    return value


def _read_numbers(fields: dict[str, object], ranges: dict[str, Any]) -> dict[str, float]:
    return {name: read_number(name, fields[name], *limits) for name, limits in ranges.items() if name in fields}


def _read_colour(name: str, value: object) -> Colour | None:
    if value is None:
        return None
    red, green, blue = read_list(name, value, 3)
    return red, green, blue


def _read_crop(value: object) -> Crop | None:
    if value is None:
        return None
    left, top, width, height = read_list("crop", value, 4)
    if min(width, height) < SMALLEST_CROP:
        raise BadRecipe("crop", f"must keep at least {SMALLEST_CROP:.0%} of the scan's width and height.")
    if max(left + width, top + height) > 1 + _ROUNDING:
        raise BadRecipe("crop", "must lie within the scan.")
    return left, top, width, height
