"""A table's chat and lines, which are read again only when somebody has written something."""

from dataclasses import dataclass, field

from games import lines
from games.engines.contract import Json
from games.models import Seat, Table

REMARKS_SHOWN = 100


@dataclass(frozen=True)
class Talk:
    count: int = 0
    remarks: list[Json] = field(default_factory=list)
    all_lines: dict[str, str] = field(default_factory=dict)  # the secret ones too

    def caught_up(self, table: Table) -> "Talk":
        if table.remark_count == self.count:
            return self
        latest = table.remarks.filter(card="").order_by("-pk").values_list("said_at", "name", "text")[:REMARKS_SHOWN]
        # Known by their times, since gaps between the rows' ids would tell who handed in a sentence.
        remarks = [{"id": said_at.timestamp(), "name": name, "text": text} for said_at, name, text in latest]
        all_lines = dict(table.remarks.exclude(card="").values_list("card", "text"))
        return Talk(table.remark_count, remarks[::-1], all_lines)

    def for_seat(self, table: Table, seat: Seat | None) -> Json:
        readable = lines.readable_by(table, seat) if self.all_lines else ()
        # Sorted, since the order of writing would tell who wrote what.
        told = {card: self.all_lines[card] for card in sorted(readable) if card in self.all_lines}
        return {"type": "talk", "remarks": self.remarks, "lines": told}
