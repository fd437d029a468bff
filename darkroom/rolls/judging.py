"""Give each file of a folder its kind, its group and its frames' balances."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from darkroom.recipe import Kind, Recipe
from darkroom.rolls.findings import Findings
from darkroom.rolls.folder import Folder
from darkroom.rolls.gate import cuts_of
from darkroom.rolls.printing import balance_frames, best_channel
from darkroom.rolls.voting import recognise

UNTOUCHED = (Recipe(),)


@dataclass(frozen=True, slots=True)
class Judged:
    frames: tuple[Recipe, ...]  # in reading order; a negative's have their balances
    recipe: Recipe  # the main one of them
    group: int  # the same for files that are taken for one roll, and so of one kind; counted from 0
    otherwise: tuple[Recipe, ...] = ()  # the frames as the other kind, where that is about as likely

    @property
    def kind(self) -> Kind:
        return self.recipe.kind

    @property
    def is_unsure(self) -> bool:
        return bool(self.otherwise)


def judge(files: Sequence[Findings], given: Sequence[Kind | None]) -> list[Judged]:
    if not files:
        return []
    folder = Folder(files)
    verdicts = recognise(folder, given)
    recipes: dict[tuple[int, Kind | None], tuple[Recipe, ...]] = {}
    roll_of: dict[int, int] = {}  # a roll is known by its first file
    for kind in (Kind.COLOUR_NEGATIVE, Kind.BW_NEGATIVE):
        for roll in folder.rolls([file for file, verdict in enumerate(verdicts) if kind in verdict]):
            recipes |= {(file, kind): frames for file, frames in zip(roll, _develop(folder, roll, kind), strict=True)}
            roll_of |= dict.fromkeys(roll, min(roll))

    groups: dict[object, int] = {}
    judged = []
    for file, (kind, otherwise) in enumerate(verdicts):
        frames = recipes.get((file, kind), UNTOUCHED)
        main = frames[0 if kind == Kind.POSITIVE else files[file].main]
        # The unsure are kept apart, so that an answer about them changes nothing else.
        group = groups.setdefault((roll_of.get(file), kind, otherwise), len(groups))
        judged.append(Judged(frames, main, group, recipes.get((file, otherwise), UNTOUCHED) if otherwise else ()))
    return judged


def _develop(folder: Folder, roll: list[int], kind: Kind) -> Iterator[tuple[Recipe, ...]]:
    frames = [frame for file in roll for frame in folder.frames[file]]
    # From one channel alone, a black-and-white negative is neutral under any lamp.
    channel = best_channel(frames) if kind == Kind.BW_NEGATIVE else None
    balances = iter(balance_frames([frame.only(channel) for frame in frames]))
    for file, cuts in zip(roll, cuts_of([folder.files[file] for file in roll]), strict=True):
        reading = partial(replace, is_linear=folder.is_linear[file], channel=channel, is_from_roll=len(frames) > 1)
        yield tuple(replace(cut, kind=kind, balance=reading(next(balances))) for cut in cuts)
