"""From what someone typed to the film that they meant."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from films.catalogue.spelling import film_key, fold, split_words
from films.catalogue.stock import Kind, Stock, stocks

LONGEST_NAME = 200
LEAST_LIKENESS = 0.72

OTHER_MAKER_NAMES = {
    "AgfaPhoto": ("Agfa",),
    "Arista": ("Arista EDU", "Freestyle"),
    "Ferrania": ("Film Ferrania",),
    "Foma": ("Fomapan", "Foma Bohemia"),
    "Fujifilm": tuple(map(" ".join, product(("", "Fuji", "Fujifilm"), ("", "Fuji", "Fujicolor", "Fujichrome")))),
    "Harman": ("Ilford", "Harman Photo"),
    "Ilford": ("Harman", "Ilford Photo"),
    "Japan Camera Hunter": ("JCH",),
    "Kentmere": ("Ilford", "Harman", "Ilford Kentmere", "Harman Kentmere"),
    "Kodak": ("Eastman", "Eastman Kodak", "Kodak Eastman", "Kodak Alaris", "Kodak Pro"),
    "Lomography": ("Lomo",),
    "Polaroid": ("Polaroid Originals",),
}

# What is said of a roll, and not of the film on it.
PACKAGING = re.compile(
    r"""\b(?:
        (?:135|35\ ?mm)(?:[-/ ](?:12|24|36)\b)? | 110 | 120 | 127 | 220 | 620 | 4\ ?x\ ?5 | 5\ ?x\ ?[47] | 8\ ?x\ ?10
        | \d+\ ?-?(?:exp(?:osures?)?|sheets?|rolls?|pack|pk) | 24 | 36 | (?:medium|large)\ format
        | (?:pushed|pulled|rated|shot)(?:\ (?:to|at))?\ [+-]?\d+(?:\ stops?)? | (?:at|ei)\ ?\d+
        | professional | film | roll | sheet | expired | fresh | new | pushed | pulled
    )\b | (?<![a-z])(?:iso|asa)(?![a-z]) | @\ ?\d+ | /\ ?\d\d\ ?°""",
    re.VERBOSE,
)
REMARK = re.compile(r"\([^()\d]*\)")  # a number in brackets could be another speed
KIND_WORDS = {
    Kind.BLACK_AND_WHITE: re.compile(r"\b(?:b ?[&/+]? ?w|black (?:and|&) white)(?: negative)?\b"),
    Kind.SLIDE: re.compile(r"\b(?:colou?r )?(?:slide|reversal|transparency|e-?6)\b"),
    Kind.COLOUR_NEGATIVE: re.compile(r"\b(?:colou?r (?:negative|print)|colou?r|c-?41)\b"),
    Kind.INSTANT: re.compile(r"\b(?:instant|colou?r)\b"),
}


class Signature(NamedTuple):
    """A name's letters in order and its numbers in any: "400TX" and "TX 400" have the same."""

    letters: str
    numbers: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "Signature":
        words = split_words(text)
        return cls("".join(word for word in words if not word.isdigit()), frozenset(filter(str.isdigit, words)))


def find(typed: str) -> Stock | None:
    """The one film that a name stands for. A name that fits several, or merely resembles one, finds nothing."""
    for matches in _look_up(fold(typed[:LONGEST_NAME])):
        if matches:
            return matches.pop() if len(matches) == 1 else None
    return None


def candidates(typed: str) -> list[Stock]:
    """Films that might be meant, best first: the one found, then those the text begins to spell, or else misspells."""
    found = find(typed)
    suggested = _completions(typed) or ([] if found else _lookalikes(typed))
    return list(dict.fromkeys([found, *suggested] if found else suggested))


def fuller_names(typed: str) -> list[Stock]:
    """Films of whose name the text is a part, in whole words: the Portras for "Portra", but none for "Port"."""
    words = split_words(_strip_packaging(fold(typed[:LONGEST_NAME])))
    return _complete(words, whole_words=True)


def _look_up(text: str) -> Iterator[set[Stock]]:
    """The films of exactly this name; then the same again, with ever more of the label left out."""
    yield set() if "@" in text else _named(text)  # "Portra @ 800" is any Portra, rated at 800
    for bare in map(_strip_packaging, (text, REMARK.sub(" ", text))):
        yield _named(bare)
        for kind, words in KIND_WORDS.items():
            yield {stock for stock in _named(words.sub(" ", bare)) if stock.kind is kind}


def _named(text: str) -> set[Stock]:
    matches = _index().get(Signature.of(text), set())
    in_the_same_order = {stock for stock in matches if film_key(text) in map(film_key, _names(stock))}
    return in_the_same_order or set(matches)  # NC400 is not 400NC


def _strip_packaging(text: str) -> str:
    return PACKAGING.sub(" ", " ".join(text.replace("_", " ").split()))


@cache
def _index() -> dict[Signature, set[Stock]]:
    index = defaultdict(set)
    for stock in stocks():
        for signature in _signatures(stock):
            index[signature].add(stock)
    return dict(index)


def _signatures(stock: Stock) -> Iterator[Signature]:
    """Each of a film's names, with and without its speed, and with its maker before, after or left out."""
    makers = [Signature.of(maker).letters for maker in ("", *_makers(stock))]
    for (letters, numbers), maker in product(map(Signature.of, _names(stock)), makers):
        for spelling in (maker + letters, letters + maker):
            yield Signature(spelling, numbers)
            yield Signature(spelling, numbers | {str(stock.speed)})


def _names(stock: Stock) -> tuple[str, ...]:
    return stock.name, stock.short_name, *stock.aliases


def _makers(stock: Stock) -> tuple[str, ...]:
    return stock.maker, *OTHER_MAKER_NAMES.get(stock.maker, ())


def _completions(typed: str) -> list[Stock]:
    """Films in one of whose names every typed word begins a word, the most used first."""
    words = split_words(typed[:LONGEST_NAME])
    bare = split_words(_strip_packaging(fold(typed[:LONGEST_NAME])))
    return _complete(words) or _complete(bare)


def _complete(words: list[str], whole_words: bool = False) -> list[Stock]:
    if not words:
        return []
    wanted = [f" {word} " if whole_words else f" {word}" for word in words]
    return [stock for stock in stocks() if any(all(word in text for word in wanted) for text in _search_texts(stock))]


@cache
def _search_texts(stock: Stock) -> list[str]:
    """Each name's words beside the maker and speed, and neighbours run together, so that "tmax" finds "T-Max"."""
    texts = []
    for name in _names(stock):
        words = split_words(name)
        joined = [first + second for first, second in pairwise(words)]
        makers = split_words(stock.maker) + (["fuji"] if stock.maker == "Fujifilm" else [])
        texts.append(" ".join(["", *words, *joined, *makers, str(stock.speed or ""), ""]))
    return texts


def _lookalikes(typed: str) -> list[Stock]:
    text = "".join(split_words(_strip_packaging(fold(typed[:LONGEST_NAME]))))
    likeness = {stock: max(_compare(text, name) for name in _names(stock)) for stock in stocks()}
    alike = [stock for stock in stocks() if likeness[stock] >= LEAST_LIKENESS]
    return sorted(alike, key=lambda stock: -likeness[stock])


def _compare(text: str, name: str) -> float:
    matcher = SequenceMatcher(None, text, "".join(split_words(name)))
    return matcher.ratio() if matcher.quick_ratio() >= LEAST_LIKENESS else 0  # the bound is much cheaper
