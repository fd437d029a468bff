"""The films that photographers use, and the names that they type for them."""

from films.catalogue.matching import candidates, find, fuller_names
from films.catalogue.spelling import film_key
from films.catalogue.stock import UNKNOWN, Kind, Stock, stocks

__all__ = ["UNKNOWN", "Kind", "Stock", "candidates", "film_key", "find", "fuller_names", "stocks"]
