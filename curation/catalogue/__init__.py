"""The films that photographers use, and the names that they type for them."""

from curation.catalogue.matching import candidates, find, fuller_names
from curation.catalogue.spelling import film_key
from curation.catalogue.stock import UNKNOWN, Kind, Stock, stocks

__all__ = ["UNKNOWN", "Kind", "Stock", "candidates", "film_key", "find", "fuller_names", "stocks"]
