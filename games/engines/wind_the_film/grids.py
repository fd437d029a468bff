"""The cards on offer. Whether one lies face up depends on its column alone."""

from collections.abc import Sequence

from games.engines.wind_the_film.cards import SUNSET, Card
from games.engines.wind_the_film.moves import Side, Take

COLUMNS = 4
FACE_UP_COLUMNS = (0, COLUMNS - 1)
MOST_TAKEN = 3
RUNS_OUT_AT = 3

Grid = tuple[tuple[Card | None, ...], ...]
Rows = Sequence[Sequence[object]]  # a grid or a view of one: None is an empty place


def empty(rows: int) -> Grid:
    return ((None,) * COLUMNS,) * rows


def filled(row: Sequence[object]) -> list[int]:
    return [column for column, place in enumerate(row) if place is not None]


def has_run_out(grid: Grid) -> bool:
    return sum(len(filled(row)) for row in grid) <= RUNS_OUT_AT


def takes(rows: Rows) -> list[Take]:
    return [
        Take(number, side, count)
        for number, row in enumerate(rows)
        for side in Side
        for count in range(1, min(MOST_TAKEN, len(filled(row))) + 1)
    ]


def reached(rows: Rows, take: Take) -> list[int]:
    """The columns of the cards that are taken, in the order of taking."""
    columns = filled(rows[take.row])
    return (columns if take.side is Side.LEFT else columns[::-1])[: take.count]


def remove(grid: Grid, take: Take) -> tuple[Grid, list[Card]]:
    row, columns = grid[take.row], reached(grid, take)
    rest = tuple(None if column in columns else card for column, card in enumerate(row))
    return (*grid[: take.row], rest, *grid[take.row + 1 :]), [card for column in columns if (card := row[column])]


def refill(grid: Grid, pile: tuple[Card, ...]) -> tuple[Grid, tuple[Card, ...]]:
    """The grid and what is left of the pile. The sunset is set aside if it comes up."""
    rest = iter(pile)
    drawn = (card for card in rest if card != SUNSET)
    refilled = tuple(tuple(card or next(drawn, None) for card in row) for row in grid)
    return refilled, tuple(rest)
