"""Chooses the size to test, and sets Django up for it. The fixtures are in `tests.fixtures`."""

import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import pytest
from hypothesis import settings as hypothesis

from tests import programs
from tests.repeated import is_repeated

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")

SITE_VARIABLES = ("PHOTOCRACY_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def pytest_addoption(parser):
    parser.addoption(
        "--size",
        choices=["embedded", "services"],
        default="embedded",
        help="services runs the tests that use the database on a throw-away PostgreSQL and Redis",
    )
    parser.addoption(
        "--faults", action="store_true", help="run only the tests that break things, those that need root too"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "services: needs PostgreSQL and Redis, so it runs with --size services only")
    config.addinivalue_line("markers", "embedded: concerns the embedded size only")
    config.addinivalue_line("markers", "repeated: `make test` runs it in both sizes; see tests/repeated.py")
    config.addinivalue_line("markers", "faults: kills a process or takes a service away")
    config.addinivalue_line("markers", "needs_root: runs with --faults only")
    if config.getoption("numprocesses") and not hasattr(config, "workerinput"):
        return  # this process only deals the tests out, and each of xdist's workers sets up its own site
    cleanup = ExitStack()
    config.add_cleanup(cleanup.close)
    for name in [name for name in os.environ if name.startswith(SITE_VARIABLES)]:
        del os.environ[name]  # never a real site's data
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles everything again
    os.environ["PHOTOCRACY_DATA"] = cleanup.enter_context(TemporaryDirectory(prefix="photocracy-tests-"))
    os.environ["HF_ENDPOINT"] = Path(os.environ["PHOTOCRACY_DATA"], "no-hub").as_uri()  # no test downloads the model
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in the tests' thread
    if config.option.size == "services" and not programs.missing_services():
        os.environ["DATABASE_URL"] = cleanup.enter_context(programs.postgresql())
        os.environ["REDIS_URL"] = cleanup.enter_context(programs.redis())
    django.setup()
    config.pluginmanager.import_plugin("tests.fixtures")


def pytest_itemcollected(item):
    if is_repeated(item.nodeid):
        item.add_marker("repeated")


@pytest.hookimpl(trylast=True)  # after pytest-django has sorted them
def pytest_collection_modifyitems(config, items):
    def belongs(item):
        if config.option.faults and not item.get_closest_marker("faults"):
            return False
        if not config.option.faults and item.get_closest_marker("needs_root"):
            return False
        if config.option.size == "embedded":
            return not item.get_closest_marker("services")
        uses_database = {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db")
        return (uses_database or item.get_closest_marker("services")) and not item.get_closest_marker("embedded")

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = sorted(filter(belongs, items), key=_place)


def _place(item):
    """Long tests go first, so that the workers end together; and those that share something follow one another."""
    shared = (name not in item.fixturenames for name in ("shared_site", "shared_browser"))
    return not item.get_closest_marker("faults"), *shared


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.config.option.size == "services" and (missing := programs.missing_services()):
        programs.do_without(missing)
