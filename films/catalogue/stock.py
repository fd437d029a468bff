"""The catalogue itself, read from `stocks.csv`."""

import csv
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files


class Kind(StrEnum):
    COLOUR_NEGATIVE = "colour negative"
    BLACK_AND_WHITE = "black and white"
    SLIDE = "slide"
    INSTANT = "instant"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Stock:
    maker: str
    name: str
    speed: int | None
    kind: Kind
    short_name: str
    aliases: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name


UNKNOWN = Stock("", "Unknown film", None, Kind.UNKNOWN, "Unknown film", ("Unknown", "Unknown stock", "Not known"))


@cache
def stocks() -> tuple[Stock, ...]:
    """Every film, the most used first and `UNKNOWN` last."""
    lines = files(__package__).joinpath("stocks.csv").read_text(encoding="utf-8").splitlines()
    return (*map(_read_stock, csv.DictReader(lines)), UNKNOWN)


def _read_stock(row: dict[str, str]) -> Stock:
    aliases = tuple(filter(None, row["aliases"].split("|")))
    return Stock(row["maker"], row["name"], int(row["speed"]), Kind(row["kind"]), row["short_name"], aliases)
