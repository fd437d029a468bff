"""The model, as the site uses it: always in another process, which alone imports its runtime."""

from collections.abc import Sequence
from functools import lru_cache
from threading import BoundedSemaphore

from django.conf import settings

from runtime.isolation import isolated
from vision import entry_points, model_files
from vision.vectors import Vectors

LONGEST_PHRASE = 500  # characters; the model reads about fifty words

_searches = BoundedSemaphore(2)  # the other isolated processes stay free for bots and previews


def has_model() -> bool:
    """Whether its files are on this machine. It costs two looks at the disk."""
    return model_files.is_in(settings.MODEL_FOLDER)


def describe_pictures(files: Sequence[bytes]) -> Vectors:
    return isolated(entry_points.describe_pictures, settings.MODEL_FOLDER, files)


def describe_phrase(phrase: str) -> Vectors:
    """One vector. It takes a few tenths of a second, and no time when the same is asked again for a next page."""
    return _describe_phrase(phrase[:LONGEST_PHRASE])


@lru_cache(maxsize=256)
def _describe_phrase(phrase: str) -> Vectors:
    with _searches:
        vector: Vectors = isolated(entry_points.describe_phrases, settings.MODEL_FOLDER, [phrase])[0]
    return vector
