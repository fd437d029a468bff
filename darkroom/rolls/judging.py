"""Give each file of a folder its kind, its group and its frames' balances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from darkroom.recipe import Kind, Recipe
from darkroom.rolls.colour import balance_alone, balance_together, best_channel
from darkroom.rolls.findings import Findings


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
    kinds = [kind or file.kind for file, kind in zip(files, given, strict=True)]
    colour = [s for file, kind in zip(files, kinds, strict=True) if kind == Kind.COLOUR_NEGATIVE for s in file.samples]
    balances = dict(zip(colour, balance_together(colour), strict=True)) if colour else {}
    judged = []
    for file, kind in zip(files, kinds, strict=True):
        group = list(dict.fromkeys(kinds)).index(kind)
        if kind == Kind.POSITIVE:
            judged.append(Judged((Recipe(),), Recipe(), group))
            continue
        found = [balances.get(sample) or balance_alone(sample, best_channel(sample)) for sample in file.samples]
        frames = tuple(
            replace(cut, kind=kind, balance=replace(balance, is_linear=file.is_linear))
            for cut, balance in zip(file.cuts, found, strict=True)
        )
        judged.append(Judged(frames, frames[file.main], group))
    return judged
