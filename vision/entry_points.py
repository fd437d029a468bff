"""`vision.model` for a process that only hands the work to another, and should not import the runtime to name it."""

from collections.abc import Sequence
from pathlib import Path

from vision.vectors import Vectors


def describe_pictures(folder: Path, files: Sequence[bytes]) -> Vectors:
    from vision import model

    return model.describe_pictures(folder, files)


def describe_phrases(folder: Path, phrases: Sequence[str]) -> Vectors:
    from vision import model

    return model.describe_phrases(folder, phrases)
