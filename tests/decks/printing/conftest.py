import pytest

from tests.decks.printing.making import quartered


@pytest.fixture(scope="session")
def landscape(tmp_path_factory):
    return quartered(tmp_path_factory.mktemp("printing") / "landscape.png", 600, 400)


@pytest.fixture(scope="session")
def upright(tmp_path_factory):
    return quartered(tmp_path_factory.mktemp("printing") / "upright.png", 400, 600)
