"""Other people's photographs and records, which live beside the checkout and never in it."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared(relative):
    """The path of a shared file or folder. Skips the test where it is absent."""
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"the optional test data {relative} is not beside this checkout")
    return path
