from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO

from PIL import Image

from translations import gettext as _


@dataclass(frozen=True)
class Frame:
    picture: bytes = field(repr=False)
    films: str
    line: str
    photographer: str
    licence: str

    @cached_property
    def ratio(self) -> float:
        with Image.open(BytesIO(self.picture)) as opened:
            return opened.width / opened.height


@dataclass(frozen=True)
class Story:
    title: str
    credit: str
    origin: str  # the deck and the day
    frames: list[Frame]

    @property
    def licences(self) -> list[str]:
        return name_licences(frame.licence for frame in self.frames)


def name_licences(of_each_frame: Iterable[str]) -> list[str]:
    """Each licence once, with its frames' numbers if there are several. A frame that was taken down has none."""
    numbers = defaultdict[str, list[str]](list)
    for number, licence in enumerate(of_each_frame, 1):
        if licence:
            numbers[licence].append(str(number))
    sentence = _("Photographs: %(licence)s") if len(numbers) == 1 else _("No. %(numbers)s: %(licence)s")
    return [sentence % {"licence": licence, "numbers": ", ".join(each)} for licence, each in numbers.items()]
