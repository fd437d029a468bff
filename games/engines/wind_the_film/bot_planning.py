"""What a hand in some order is worth to a bot: the points that its cards would bring, leaving from the back."""

from dataclasses import dataclass
from functools import lru_cache

from games.engines.wind_the_film import scoring, sets
from games.engines.wind_the_film.cards import NUMBERS, Colour, colour_of, number_of
from games.engines.wind_the_film.hands import Hand
from games.engines.wind_the_film.sets import Album, Set
from games.engines.wind_the_film.state import Phase
from games.engines.wind_the_film.views import View

TRUST = 0.85  # in each later card of a plan, which winds to come may change
ROOM_BY_DAY = 0.9  # points for each number that a set can still go on to
ROOM_AFTER_SUNSET = 0.3


@dataclass(frozen=True)
class Outlook:
    album: Album
    big_shots_at: dict[Colour, int]  # of those that nobody has taken
    room_worth: float
    trust: float

    def worth(self, hand: Hand, due: int) -> float:
        album, worth, weight = dict(self.album), 0.0, 1.0
        for played, card in enumerate(reversed(hand)):
            if played >= due:
                weight *= self.trust
            colour = colour_of(card)
            album[colour], gain = _try(album[colour], number_of(card), self.big_shots_at.get(colour), self.room_worth)
            worth += weight * gain
        return worth


def look_ahead(view: View) -> Outlook:
    own = view.players[view.to_move[0]].sets
    taken = {each.colour for player in view.players for each in player.sets if each.points.big_shot}
    album = {each.colour: each.numbers for each in own}
    big_shots_at = {colour: view.big_shot_at for colour in album if colour not in taken}
    if view.phase is Phase.FINAL:
        return Outlook(album, big_shots_at, room_worth=0, trust=0)
    return Outlook(album, big_shots_at, ROOM_AFTER_SUNSET if view.has_sun_set else ROOM_BY_DAY, TRUST)


@lru_cache(maxsize=65536)
def _try(numbers: Set, number: int, big_shot_at: int | None, room_worth: float) -> tuple[Set, float]:
    """The set with one more card, and what that gains."""

    def worth(numbers: Set) -> float:
        has_big_shot = big_shot_at is not None and len(sets.face_up(numbers)) >= big_shot_at
        return scoring.points(numbers, has_big_shot).total + room_worth * _room(numbers)

    longer = sets.extend(numbers, number)
    return longer, worth(longer) - worth(numbers)


def _room(numbers: Set) -> int:
    if not numbers:
        return len(NUMBERS)
    last = sets.face_up(numbers)[-1]
    above, below = NUMBERS[-1] - last, last - NUMBERS[0]
    return {1: above, -1: below, 0: max(above, below)}[sets.direction(numbers)]
