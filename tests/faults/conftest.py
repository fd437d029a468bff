import pytest

from tests.servers import Site


@pytest.fixture
def site(transactional_db, tmp_path):
    """Not yet started, so that a test can set its environment. Errors in its log are expected here."""
    site = Site(tmp_path / "site.log")
    yield site
    site.stop()
