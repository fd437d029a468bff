"""What each picture is about: a subject, how it is placed, and the five settings it appears in, each with a title."""

# ruff: noqa: E501 (one story a line reads as a table)
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal

from . import figures as f
from . import subjects as s
from .sketch import Figure, moved, sketch


@dataclass(frozen=True)
class Story:
    subject: Figure | Callable[[Random], Figure]
    pose: Literal["stands", "alone", "flies", "looms", "spans"]  # "alone" stands with nobody looking on
    tellings: str
    nocturnal: bool = False

    def telling(self, index: int) -> tuple[str, str]:
        setting, title = self.tellings.split("|")[index].split(" ", 1)
        return setting, title


_STILTS = sketch("T 1.8 -24 -4 -18 70 22 34 -21 34 26 -4 20 70; T 1.8 44 -4 40 70; R -34 68 52 72") + moved(
    f.HOUSE, 71j
)
_CARAVAN = f.ELEPHANT + moved(f.ELEPHANT, -84, 0.45) + moved(f.HOUSE, -8 + 79j, 0.45)

# fmt: off
STORIES = [
    Story(f.WHALE, "flies", "town Over the rooftops|dunes It remembers the sea|room A visitor|peaks Migration|forest Slow song"),
    Story(s.ladder, "stands", "field A ladder to the moon|sea Nearly there|town Night shift|clouds The last rungs|snow Don't look down", nocturnal=True),
    Story(s.own_rain, "alone", "shore Local showers|field One of those days|town Monday|peaks It follows him|dunes The rainmaker"),
    Story(s.train, "spans", "peaks The mountain line|sea No stop until the coast|clouds The high line|snow Through service|lake The 6.40"),
    Story(s.doorway, "stands", "dunes Somebody left it open|field A door in a field|shore The way in|forest Come in|snow It's warm inside"),
    Story(s.crowd(f.BALLOON, 5), "flies", "lake Lighter than air|peaks The crossing|field Leaving early|clouds Regatta|town The great race"),
    Story(s.stag, "alone", "forest King of the wood|snow Midwinter|lake He came to drink|peaks The crown|field First to wake"),
    Story(f.LIGHTHOUSE, "stands", "sea The keeper|clouds A light for airships|dunes Where the sea was|room Still burning|shore Landfall", nocturnal=True),
    Story(f.CAT, "looms", "town The landlord|field Here, kitty|sea Waiting for fish|peaks The old god|lake Being watched"),
    Story(s.balloons, "flies", "field One too many|town Back by supper|sea Don't let go|dunes The birthday|room There she goes"),
    Story(s.swing, "alone", "snow The swing|lake Higher|field The last day of summer|shore A tree of her own|clouds Nobody calls her in"),
    Story(s.crowd(f.FISH, 6, 12), "flies", "forest Upstream|room The aquarium|town High water|snow Under the ice|dunes Mirage"),
    Story(s.stairs, "stands", "clouds Upstairs|dunes The appointment|lake One step at a time|peaks Higher still|sea Emigrating"),
    Story(_CARAVAN, "alone", "shore Moving house|dunes The caravan|snow A long way from home|forest Keep up|field The circus has left"),
    Story(s.wheel, "stands", "sea Out of season|snow Winter fair|town One more turn|field After the fair|clouds The top of the ride"),
    Story(s.angler, "flies", "lake Fishing for stars|clouds Patience|sea The catch|room The neighbour|town Borrowed light", nocturnal=True),
    Story(moved(f.KEY, -8j, 1, -16), "looms", "dunes The lost key|peaks What does it open?|field Under the mat|shore Locked out|snow The thaw"),
    Story(s.pianist, "alone", "shore Nocturne|forest Birdsong|clouds The high notes|snow Cold hands|dunes Encore"),
    Story(f.SHIP, "flies", "clouds Fair winds|town The smugglers|peaks Off the chart|field Far inland|sea Taking off"),
    Story(_STILTS, "stands", "lake The lit window|snow Someone is home|forest The witch is in|sea Ready for the flood|peaks The hermit"),
    Story(s.dandelion, "stands", "field Make a wish|peaks Scattered|dunes The only flower|town A weed|lake What the wind took"),
    Story(s.tightrope, "spans", "town Balance|clouds No net|peaks The short cut|sea Halfway|forest Rehearsal"),
    Story(s.jellyfish, "flies", "sea They rise|forest Drifters|dunes The old seabed|town Street lights|room Deep sleep"),
    Story(f.LAMP + moved(f.SITTER, -24 + 11j, 0.42), "alone", "snow Still waiting|shore The last stop|forest Same time tomorrow|clouds Waiting room|lake She said eight", nocturnal=True),
    Story(f.HAND + moved(f.CRESCENT, 27 + 91j, 0.26), "looms", "sea Hanging the moon|dunes The gift|town Lights out|lake Caught|clouds Within reach", nocturnal=True),
    Story(f.SNAIL + moved(f.HOUSE, -8 + 63j, 0.42), "stands", "forest No hurry|field Home by autumn|shore All I own|peaks The long way|town Rush hour"),
    Story(s.island, "flies", "peaks Uprooted|sea An island|room The house I grew up in|lake No visitors|field Detached"),
    Story(s.cage, "stands", "room Let them go|dunes Amnesty|snow The open cage|town Rumours|shore All at once"),
    Story(f.KNIGHT, "stands", "field Your move|shore The opening|snow White to play|dunes Endgame|forest The lost knight"),
    Story(moved(f.BED, 0, 1, 8) + moved(f.CAT, 26 + 39j, 0.2, 8), "flies", "clouds Five more minutes|lake Adrift|town Sleeping out|dunes Lullaby|peaks Thin air"),
    Story(s.clock, "stands", "shore Time and tide|forest Late again|dunes The hours|sea Overdue|snow The longest winter"),
    Story(s.kite, "alone", "peaks On a string|field A good wind|shore Hold tight|town Mine|dunes Taking it home"),
    Story(f.PAPER_BOAT + moved(f.WATCHMAN, 38 + 25j, 0.3), "alone", "sea Paper captain|lake The letter|clouds Maiden voyage|dunes Aground|shore Folded hopes"),
    Story(f.HERON, "looms", "lake The ferryman|town The inspector|shore Standing still|room Good morning|sea Shallow water"),
    Story(s.crowd(f.UMBRELLA, 7, 35), "flies", "town A change in the weather|shore Lost property|field Flying south|snow The gust|lake Forecast"),
]
# fmt: on
