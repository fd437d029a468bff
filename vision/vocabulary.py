"""A fixed vocabulary of subjects and moods, and which of them a picture has. It needs numpy only, and no model.

The phrases' vectors are kept in `vocabulary.npz`: after a change here, run `python -m vision.vocabulary MODEL_FOLDER`.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from translations import gettext, gettext_noop
from vision.vectors import STORED, Vectors

KEPT = Path(__file__).with_suffix(".npz")
MOST_SUBJECTS = 3
NEARLY_AS_GOOD = 0.015  # a further subject agrees with the picture at most so much less than its first


class Term(NamedTuple):
    word: str  # in English. Rows store it, so changing one drops it from the pictures that have it
    phrase: str  # what the model is asked about
    theme: str = ""  # of a subject: one of `THEMES`

    @property
    def label(self) -> str:
        return gettext(self.word)


def _terms(theme: str, phrases: dict[str, str]) -> tuple[Term, ...]:
    return tuple(Term(word, f"a photo of {phrase}", theme) for word, phrase in phrases.items())


SUBJECTS = (
    *_terms(
        gettext_noop("people"),
        {
            gettext_noop("portrait"): "a close portrait of a person's face",
            gettext_noop("woman"): "a woman",
            gettext_noop("man"): "a man",
            gettext_noop("children"): "children",
            gettext_noop("old people"): "an elderly person",
            gettext_noop("couple"): "a couple together",
            gettext_noop("family"): "a family",
            gettext_noop("group"): "a group of people",
            gettext_noop("crowd"): "a crowd of people",
            gettext_noop("lone figure"): "a lone person in the distance",
            gettext_noop("hands"): "hands",
            gettext_noop("work"): "a worker doing manual labour",
            gettext_noop("play"): "a ball game or a playground",
            gettext_noop("sport"): "people doing sport",
            gettext_noop("music"): "a musician playing",
            gettext_noop("celebration"): "a festival or parade",
            gettext_noop("swimming"): "people swimming",
            gettext_noop("fishing"): "people fishing",
            gettext_noop("sleep"): "a person asleep",
        },
    ),
    *_terms(
        gettext_noop("animals"),
        {
            gettext_noop("dog"): "a dog",
            gettext_noop("cat"): "a cat",
            gettext_noop("bird"): "a bird",
            gettext_noop("horse"): "a horse",
            gettext_noop("farm animals"): "cattle or sheep",
            gettext_noop("wild animal"): "a wild animal",
            gettext_noop("insect"): "an insect",
            gettext_noop("fish"): "fish",
        },
    ),
    *_terms(
        gettext_noop("nature"),
        {
            gettext_noop("beach"): "a beach",
            gettext_noop("sea"): "the sea",
            gettext_noop("lake"): "a lake",
            gettext_noop("river"): "a river",
            gettext_noop("waterfall"): "a waterfall",
            gettext_noop("mountains"): "mountains",
            gettext_noop("rocks"): "rocks and cliffs",
            gettext_noop("desert"): "a desert",
            gettext_noop("forest"): "a forest",
            gettext_noop("tree"): "a tree",
            gettext_noop("fields"): "fields and farmland",
            gettext_noop("marsh"): "a marsh",
            gettext_noop("flowers"): "flowers",
            gettext_noop("leaves"): "leaves and plants",
            gettext_noop("garden"): "a park or garden",
        },
    ),
    *_terms(
        gettext_noop("places"),
        {
            gettext_noop("city"): "a city skyline",
            gettext_noop("street"): "a city street",
            gettext_noop("village"): "a small town",
            gettext_noop("house"): "a house",
            gettext_noop("building"): "the facade of a building",
            gettext_noop("room"): "a room indoors",
            gettext_noop("shop"): "a shop or market",
            gettext_noop("café"): "a cafe or bar",
            gettext_noop("church"): "a church",
            gettext_noop("farm"): "a farm with a barn",
            gettext_noop("factory"): "a factory",
            gettext_noop("harbour"): "a harbour",
            gettext_noop("bridge"): "a bridge",
            gettext_noop("road"): "a road",
            gettext_noop("ruin"): "an abandoned ruin",
            gettext_noop("graveyard"): "a graveyard",
            gettext_noop("fairground"): "a fairground",
            gettext_noop("tower"): "a tower",
            gettext_noop("from above"): "land seen from the air",
        },
    ),
    *_terms(
        gettext_noop("things"),
        {
            gettext_noop("car"): "a car",
            gettext_noop("lorry"): "a truck or bus",
            gettext_noop("train"): "a train or railway",
            gettext_noop("boat"): "a boat",
            gettext_noop("bicycle"): "a bicycle or motorbike",
            gettext_noop("aircraft"): "an aircraft",
            gettext_noop("machine"): "machinery",
            gettext_noop("food"): "food",
            gettext_noop("sign"): "a sign with lettering",
            gettext_noop("window"): "a window",
            gettext_noop("door"): "a door",
            gettext_noop("stairs"): "stairs",
            gettext_noop("fence"): "a fence",
            gettext_noop("statue"): "a statue",
            gettext_noop("painting"): "a mural or painting",
            gettext_noop("rubbish"): "rubbish and junk",
            gettext_noop("still life"): "a still life of objects",
            gettext_noop("pattern"): "an abstract pattern",
        },
    ),
    *_terms(
        gettext_noop("light and weather"),
        {
            gettext_noop("night"): "a scene at night",
            gettext_noop("sunset"): "a sunset",
            gettext_noop("clouds"): "clouds in the sky",
            gettext_noop("fog"): "fog",
            gettext_noop("rain"): "rain",
            gettext_noop("snow"): "snow and ice",
            gettext_noop("autumn"): "autumn foliage",
            gettext_noop("fire"): "fire",
            gettext_noop("smoke"): "smoke",
            gettext_noop("shadows"): "shadows",
            gettext_noop("reflection"): "a reflection",
            gettext_noop("silhouette"): "a silhouette",
        },
    ),
)
MOODS = (
    Term(gettext_noop("calm"), "a photo with a calm, peaceful mood"),
    Term(gettext_noop("joyful"), "a photo with a joyful, happy mood"),
    Term(gettext_noop("playful"), "a photo with a playful, funny mood"),
    Term(gettext_noop("tender"), "a photo with a tender, loving mood"),
    Term(gettext_noop("lonely"), "a photo with a lonely, empty mood"),
    Term(gettext_noop("sad"), "a photo with a sad, melancholy mood"),
    Term(gettext_noop("eerie"), "a photo with an eerie, mysterious mood"),
    Term(gettext_noop("tense"), "a photo with a tense, threatening mood"),
    Term(gettext_noop("dramatic"), "a photo with a dramatic, majestic mood"),
    Term(gettext_noop("busy"), "a photo with a busy, lively mood"),
    Term(gettext_noop("dreamy"), "a photo with a dreamy, soft mood"),
)
THEMES = tuple(dict.fromkeys(term.theme for term in SUBJECTS))  # in English, and marked for translation
BY_WORD = {term.word: term for term in (*SUBJECTS, *MOODS)}


def named(words: Iterable[str]) -> list[Term]:
    return [BY_WORD[word] for word in words if word in BY_WORD]


def vectors_of(terms: Sequence[Term]) -> Vectors:
    """A row for each term. `pictures @ vectors_of(terms).T` says how well each picture agrees with each."""
    return np.array([_kept()[term.phrase] for term in terms], np.float32)


def subjects_of(pictures: Vectors) -> list[list[Term]]:
    """For each picture one to three subjects, the plainest first; none for a row of zeros."""
    agreement = pictures @ vectors_of(SUBJECTS).T
    leaders = np.argsort(-agreement, axis=1)[:, :MOST_SUBJECTS]
    return [
        [SUBJECTS[index] for index in best if row[index] > max(row[best[0]] - NEARLY_AS_GOOD, 0)]
        for row, best in zip(agreement, leaders, strict=True)
    ]


def moods_of(pictures: Vectors) -> list[Term | None]:
    """Each picture's likeliest mood, which is far less sure than its subjects; None for a row of zeros."""
    return [MOODS[row.argmax()] if row.any() else None for row in pictures @ vectors_of(MOODS).T]


@cache
def _kept() -> dict[str, Vectors]:
    with np.load(KEPT) as kept:
        return dict(zip(kept["phrases"].tolist(), kept["vectors"], strict=True))


if __name__ == "__main__":
    from vision.model import describe_phrases

    phrases = [term.phrase for term in BY_WORD.values()]
    np.savez_compressed(KEPT, phrases=phrases, vectors=describe_phrases(Path(sys.argv[1]), phrases).astype(STORED))
