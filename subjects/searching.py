"""A page's search box: by number, by what people wrote, and by what the pictures show."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from redis import RedisError

from runtime.rates import limit_rate
from subjects import queries, seeing
from subjects.queries import Shown

LONGEST = 200  # characters
MOST_SEEN = 120
SEARCHES_A_MINUTE = 30
REMEMBER_SECONDS = 30  # a live page asks again at every change
NUMBER = re.compile(r"#?(\d{1,9})")
ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Search:
    words: str
    ids: list[UUID]  # the best first
    reads_texts: bool
    has_model: bool


def search(request: HttpRequest, shown: QuerySet[Shown], texts: Sequence[str]) -> Search:
    """For the request's `q`. `texts` names the fields that this reader may see: no other has a say."""
    words = " ".join(request.GET.get("q", "").replace("\0", " ").split())[:LONGEST]
    found: list[UUID] = []
    if words:
        whole, partly = _written(shown, words, texts)
        if number := NUMBER.fullmatch(words):
            found = [*shown.filter(number=int(number[1])).values_list("pk", flat=True), *whole]
        else:
            found = [*whole, *_seen(request, shown, words), *partly]
    return Search(words, list(dict.fromkeys(found)), bool(texts), seeing.has_model())


def in_order(shown: QuerySet[Shown], ids: Sequence[UUID]) -> list[Shown]:
    """Give it a page of ids, not all of them."""
    found = shown.order_by().in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def page_of_matches(request: HttpRequest, shown: QuerySet[Shown], ids: Sequence[UUID], size: int) -> "Page[Any]":
    page: Page[Any] = Paginator(ids, size).get_page(request.GET.get("page"))
    page.object_list = in_order(shown, list(page))
    return page


def _written(shown: QuerySet[Shown], words: str, texts: Sequence[str]) -> tuple[list[UUID], list[UUID]]:
    """Those whose texts have all the words whole, and those that have them at all. SQLite folds only ASCII letters."""
    if not texts:
        return [], []
    written = defaultdict[UUID, str](str)
    for pk, *fields in shown.values_list("pk", *texts):
        written[pk] += _folded(" ".join(filter(None, fields))) + " "
    wanted = _folded(words).split()
    partly = [pk for pk, text in written.items() if all(word in text for word in wanted)]
    patterns = [re.compile(rf"(?<!\w){re.escape(word)}(?!\w)") for word in wanted]
    return [pk for pk in partly if all(pattern.search(written[pk]) for pattern in patterns)], partly


def _folded(text: str) -> str:
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def _seen(request: HttpRequest, shown: QuerySet[Shown], words: str) -> list[UUID]:
    if not seeing.has_model():
        return []
    key = "search:" + sha256(repr((shown.query.sql_with_params(), words)).encode()).hexdigest()
    with suppress(RedisError):
        if (known := cache.get(key)) is not None:
            still_there = set(shown.filter(pk__in=known).values_list("pk", flat=True))
            return [pk for pk in known if pk in still_there]
    limit_rate("searches", request.user.pk or request.META["REMOTE_ADDR"], SEARCHES_A_MINUTE)
    found = [match.pk for match in queries.search(shown, words)[:MOST_SEEN]]
    with suppress(RedisError):
        cache.set(key, found, REMEMBER_SECONDS)
    return found
