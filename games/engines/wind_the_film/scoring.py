from collections.abc import Iterable
from dataclasses import dataclass

from games.engines.contract import Outcome
from games.engines.wind_the_film.sets import Set, face_up
from games.engines.wind_the_film.state import Phase, State

SET_POINTS = (0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78)  # by face-up cards
MISSING_COLOUR = -3
FACE_DOWN = -2
BIG_SHOT = 5


@dataclass(frozen=True)
class Points:
    """What one colour brings a player."""

    face_up: int
    missing: int
    face_down: int
    big_shot: int

    @property
    def total(self) -> int:
        return self.face_up + self.missing + self.face_down + self.big_shot


def points(numbers: Set, has_big_shot: bool) -> Points:
    shown = len(face_up(numbers))
    return Points(
        face_up=SET_POINTS[shown],
        missing=0 if numbers else MISSING_COLOUR,
        face_down=FACE_DOWN * (len(numbers) - shown),
        big_shot=BIG_SHOT if has_big_shot else 0,
    )


def gain(numbers: Set, laid: int, big_shot_at: int | None) -> Points:
    """What a set's last cards brought. `big_shot_at` is None unless the set has its colour's big shot."""
    earlier = numbers[: len(numbers) - laid]
    before = points(earlier, big_shot_at is not None and len(face_up(earlier)) >= big_shot_at)
    after = points(numbers, big_shot_at is not None)
    return Points(*(now - then for now, then in zip(vars(after).values(), vars(before).values(), strict=True)))


def added(all_points: Iterable[Points]) -> Points:
    return Points(*map(sum, zip((0, 0, 0, 0), *(vars(each).values() for each in all_points), strict=True)))


def score(state: State, seat: int) -> int:
    album = state.albums[seat]
    return sum(points(numbers, state.big_shots.get(colour) == seat).total for colour, numbers in album.items())


def outcome(state: State) -> Outcome | None:
    if state.phase is not Phase.OVER:
        return None
    merits = [(score(state, seat), -_count_face_down(state, seat)) for seat in range(state.players)]
    ranking = tuple(sorted(range(state.players), key=merits.__getitem__, reverse=True))
    return Outcome(ranking, winners=tuple(seat for seat in ranking if merits[seat] == max(merits)))


def _count_face_down(state: State, seat: int) -> int:
    return sum(number < 0 for numbers in state.albums[seat].values() for number in numbers)
