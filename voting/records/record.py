import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from voting.tally.phragmen import by_phragmen
from voting.tally.scores import SCALES, YES_NO, Scale, Selection, Totals, by_approval, by_score

RULES = ("score", "approval", "phragmen")


class BadRecord(Exception):
    """Says what is wrong with the file, and where."""


@dataclass(frozen=True)
class Record:
    """A round as a file holds it: without photographers, and so without their cap."""

    totals: dict[str, Totals]
    scale: Scale = YES_NO
    threshold: Decimal | None = None  # as people read it: a percentage, or stars
    seats: int | None = None
    ballots: list[dict[str, int]] | None = None  # each voter's marks; of a yes-or-no round, only the yeses

    def recount(self, rule: str, seats: int | None) -> Selection:
        if rule == "score":
            threshold = Fraction() if self.threshold is None else self.scale.read(self.threshold)
            return by_score(self.totals, self.scale, threshold, seats)
        if self.scale != YES_NO:
            raise BadRecord("These votes are stars, which only --rule score can count.")
        if rule == "approval":
            return by_approval(self.totals, seats)
        if self.ballots is None:
            raise BadRecord("Phragmén needs single ballots, and this file has totals. Use the round's .pb file.")
        return by_phragmen(self.ballots, seats)


def read_count(text: str, what: str) -> int:
    """Spreadsheets write 12 as 12.0, and “1,200” could be either of two numbers."""
    if not (number := re.fullmatch(r"\+?(\d{1,9})([.,]0{1,2})?", text.strip())):
        raise BadRecord(f"{what} should be a whole number in plain digits, not “{text}”.")
    return int(number[1])


def read_scale(name: str) -> Scale:
    if scale := SCALES.get(name.casefold() or YES_NO.name):
        return scale
    raise BadRecord(f"The marks should be {' or '.join(SCALES)}, not “{name}”.")


def read_threshold(text: str, scale: Scale) -> Decimal | None:
    if not text:
        return None
    lowest, highest = scale.shown_as
    number = re.fullmatch(r"\+?(\d{1,3}(?:[.,]\d{1,2})?)\s*%?", text)
    if number and lowest <= (threshold := Decimal(number[1].replace(",", "."))) <= highest:
        return threshold
    raise BadRecord(f"The threshold should be from {lowest} to {highest}, with two decimals at most, not “{text}”.")


def check_totals(picture: str, totals: Totals, scale: Scale) -> Totals:
    if not scale.lowest * totals.votes <= totals.points <= scale.highest * totals.votes:
        raise BadRecord(f"“{picture}” cannot have {totals.points} points from {totals.votes} {scale.name} votes.")
    return totals
