import pytest
from django.utils import timezone


@pytest.fixture
def club(db):
    from tests.voting.club import make_club  # pytest may read this file before Django is set up

    return make_club()


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: moment)
