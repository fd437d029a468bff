"""Limits on how often one person or address may do something, counted in the cache that all processes share."""

import time
from contextlib import suppress

from django.core.cache import cache
from django.utils.translation import gettext as _
from redis import RedisError

from runtime.refusals import Refused


class TooOften(Refused):
    status = 429


def limit_rate(what: str, who: object, a_minute: int) -> None:
    key = f"rate:{what}:{who}:{_minute()}"
    with suppress(RedisError, ValueError):  # without the cache nothing is counted, which beats stopping the club
        cache.add(key, 0, timeout=120)
        if cache.incr(key) > a_minute:
            raise TooOften(_("That was more than %(most)d in a minute. Wait a moment.") % {"most": a_minute})


def _minute() -> int:
    return int(time.time() // 60)
