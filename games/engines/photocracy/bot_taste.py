"""How well a picture continues a story, to a bot's eye. Scores are in units of a typical difference between cards."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from darkroom import likeness
from darkroom.likeness import Floats
from games.engines.contract import BotContext
from games.engines.likenesses import or_grey
from games.engines.photocracy.state import Card

MEMORY = (0.1, 0.25, 0.65)  # the weight of the story's last three pictures
TYPICAL_DIFFERENCE = 0.08
LEANING = 2.5  # how strongly a taste likes some pictures, whatever the story


def plain_fit(cards: Sequence[Card], storyline: Sequence[Card], context: BotContext) -> Floats:
    """What all tastes have in common: likeness to the end of the story."""
    return -np.linalg.norm(_steps(cards, storyline, context), axis=1) / TYPICAL_DIFFERENCE  # type: ignore[no-any-return]


def own_fit(cards: Sequence[Card], storyline: Sequence[Card], context: BotContext) -> Floats:
    """A taste minds some differences more than others, and leans towards some pictures."""
    steps = _steps(cards, storyline, context)
    weights, leaning = _taste(context.taste, steps.shape[1])
    fit: Floats = steps @ leaning - np.linalg.norm(steps * weights, axis=1) / TYPICAL_DIFFERENCE
    return fit


def _steps(cards: Sequence[Card], storyline: Sequence[Card], context: BotContext) -> Floats:
    """From the end of the story to each card."""
    recent = storyline[-len(MEMORY) :]
    weights = np.array(MEMORY[-len(recent) :])
    steps: Floats = _looks(cards, context) - weights @ _looks(recent, context) / weights.sum()
    return steps


def _looks(cards: Sequence[Card], context: BotContext) -> Floats:
    return np.array([_features(context.likenesses[card]) for card in cards])


@lru_cache(maxsize=4096)
def _features(descriptor: bytes) -> Floats:
    return likeness.features([or_grey(descriptor)]).ravel()


@lru_cache(maxsize=64)
def _taste(taste: int, length: int) -> tuple[Floats, Floats]:
    chance = np.random.default_rng(taste)
    weights = chance.lognormal(0, 0.5, length)
    return weights / np.sqrt(np.mean(weights**2)), chance.normal(0, LEANING, length)
