"""Pictures' numbers, which can be said aloud and give nothing away.

They are drawn by lot, and all have four digits: running numbers, or longer ones for latecomers, would show which
pictures came in together.
"""

import re
from collections.abc import Iterable, Mapping
from random import SystemRandom
from uuid import UUID

FIRST, LAST = 1000, 9999
NUMBER = re.compile(r"[0-9]{1,9}")
OLD_CODE = re.compile(r"\b[0-9A-F]{6}\b")  # release 0.1 named a picture by the start of its id


def draw(how_many: int, taken: Iterable[int]) -> list[int]:
    """Longer ones only when those of four digits have run out."""
    taken, last = set(taken), LAST
    while last - FIRST + 1 < len(taken) + how_many:
        last = last * 10 + 9
    return SystemRandom().sample([number for number in range(FIRST, last + 1) if number not in taken], how_many)


def old_code(picture_id: UUID) -> str:
    return picture_id.hex[:6].upper()


def ids_of_old_code(code: str) -> tuple[UUID, UUID] | None:
    """The least and the greatest id that it can stand for."""
    return (UUID(code.ljust(32, "0")), UUID(code.ljust(32, "f"))) if OLD_CODE.fullmatch(code.upper()) else None


def in_place_of_old_codes(text: str, numbers: Mapping[str, int]) -> str:
    """The code stays beside its number, for whoever has a ballot file of that time."""
    return OLD_CODE.sub(lambda code: f"{numbers[code[0]]} ({code[0]})" if code[0] in numbers else code[0], text)
