"""How well a picture continues a story, to one bot's eye. Scores are in units of a typical difference between cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from darkroom import likeness
from darkroom.likeness import Floats
from games.engines.contract import BotContext
from games.engines.likenesses import or_grey
from games.engines.photocracy.state import Card
from vision import vectors, vocabulary

MEMORY = (0.1, 0.25, 0.65)  # the weight of the story's last three pictures
TYPICAL_IN_LOOKS = 0.08  # of the distance between likenesses
TYPICAL_IN_SUBJECT = 0.08  # of the agreement between two pictures' vectors
TYPICAL_IN_WORD = 0.025  # and between a picture's and a word's
SUBJECT_SHARE = 0.75  # of a plain judgement; the rest is looks
LEANING = 2.5  # how strongly a taste likes some looks, whatever the story
FONDNESS = 0.5  # and some subjects
FAVOURITES = 3


@dataclass(frozen=True)
class Taste:
    subject_share: float
    minds: Floats  # how much each kind of difference in looks counts
    leaning: Floats
    favourites: Floats  # the vector of a few subjects that it is fond of


def plain_fit(cards: Sequence[Card], storyline: Sequence[Card], context: BotContext) -> Floats:
    """What all tastes have in common: nearness to the end of the story."""
    looks = -np.linalg.norm(_steps(cards, storyline, context), axis=1) / TYPICAL_IN_LOOKS
    return _blend(looks, _subject_fit(cards, storyline, context, fondness=0), SUBJECT_SHARE)


def own_fit(cards: Sequence[Card], storyline: Sequence[Card], context: BotContext) -> Floats:
    """A taste minds some differences more than others, and leans towards some pictures."""
    taste, steps = _taste(context.taste), _steps(cards, storyline, context)
    looks = steps @ taste.leaning - np.linalg.norm(steps * taste.minds, axis=1) / TYPICAL_IN_LOOKS
    return _blend(looks, _subject_fit(cards, storyline, context, FONDNESS * taste.favourites), taste.subject_share)


def misreadings(cards: Sequence[Card], storyline: Sequence[Card], context: BotContext) -> Floats:
    """A link that only this bot sees, or that only it misses. It holds to that for as long as the story ends so."""
    return np.array([Random(f"{context.taste} {storyline[-1]} {card}").gauss() for card in cards])


def _blend(looks: Floats, subject: Floats | None, share: float) -> Floats:
    """Scaled so that a bot is as sure of itself with subjects as without."""
    if subject is None:
        return looks
    blended: Floats = (share * subject + (1 - share) * looks) / np.hypot(share, 1 - share)
    return blended


def _subject_fit(
    cards: Sequence[Card], storyline: Sequence[Card], context: BotContext, fondness: Floats | float
) -> Floats | None:
    """None if there is nothing to go by. A card that is not described yet counts as an average one."""
    recent = [card for card in storyline[-len(MEMORY) :] if card in context.subjects]
    is_known = np.array([card in context.subjects for card in cards])
    if not (recent and is_known.any()):
        return None
    wanted = _remembered(_subjects(recent, context)) / TYPICAL_IN_SUBJECT + fondness / TYPICAL_IN_WORD
    fits = _subjects(cards, context) @ wanted
    return np.where(is_known, fits, fits[is_known].mean())


def _steps(cards: Sequence[Card], storyline: Sequence[Card], context: BotContext) -> Floats:
    """From the end of the story to each card."""
    steps: Floats = _looks(cards, context) - _remembered(_looks(storyline[-len(MEMORY) :], context))
    return steps


def _remembered(recent: Floats) -> Floats:
    weights = np.array(MEMORY[-len(recent) :])
    mean: Floats = weights @ recent / weights.sum()
    return mean


def _subjects(cards: Sequence[Card], context: BotContext) -> Floats:
    return vectors.unpack([context.subjects.get(card, vectors.UNKNOWN) for card in cards])


def _looks(cards: Sequence[Card], context: BotContext) -> Floats:
    return np.array([_features(context.likenesses[card]) for card in cards])


@lru_cache(maxsize=4096)
def _features(descriptor: bytes) -> Floats:
    return likeness.features([or_grey(descriptor)]).ravel()


@lru_cache(maxsize=64)
def _taste(seed: int) -> Taste:
    chance, length = np.random.default_rng(seed), len(_features(b""))
    minds, leaning = chance.lognormal(0, 0.5, length), chance.normal(0, LEANING, length)
    favourites = vocabulary.vectors_of(Random(seed).sample(vocabulary.SUBJECTS, FAVOURITES)).mean(axis=0)
    return Taste(chance.uniform(0.55, 0.95), minds / np.sqrt(np.mean(minds**2)), leaning, favourites)
