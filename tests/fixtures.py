import shutil

import pytest
from django.conf import settings
from django.contrib.auth.management import create_permissions
from django.contrib.contenttypes.management import create_contenttypes
from django.core.cache import cache
from django.db.models.signals import post_migrate
from django.test import Client

from tests import programs
from tests.sharing import PATIENCE_MS, SharedBrowser, SharedSite

BROWSER = SharedBrowser()
SHARED = {"shared_browser": BROWSER}  # by the name of its fixture
SAY_YES = """new MutationObserver(() => {
    const yes = document.querySelector("dialog.question .primary");
    if (yes) scheduler.postTask(() => yes.click(), { priority: "user-blocking" });
}).observe(document, { childList: true, subtree: true })"""


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A site's worker would take a test's jobs, and Playwright's event loop rules out `async_to_sync`.

    This comes before every fixture, since Django has one database connection beside that loop and another without it.
    """
    for name, shared in SHARED.items():
        if name not in item.fixturenames:
            shared.stop()
    if "shared_browser" in item.fixturenames:
        BROWSER.get()


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each of xdist's workers has a data folder and a PostgreSQL of its own, so its database needs no suffix."""
    # Nothing of ours reads these tables, and refilling them is most of the cost of emptying the database.
    post_migrate.disconnect(create_permissions, dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)


@pytest.fixture(scope="session")
def shared_site(django_db_setup, tmp_path_factory):
    SHARED["shared_site"] = site = SharedSite(tmp_path_factory.mktemp("site") / "site.log")
    yield site
    site.stop()


@pytest.fixture(scope="session")
def shared_browser():
    yield BROWSER
    BROWSER.stop()


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _no_plates_of_other_tests():
    """Their rows are gone, so a sweep would take them from among the files that a test compares."""
    shutil.rmtree(settings.MEDIA_ROOT / "plates", ignore_errors=True)


@pytest.fixture
def model():
    """The site has the real model, and so has one that runs. Each picture that it describes costs half a second."""
    settings.MODEL_FOLDER.symlink_to(programs.model(), target_is_directory=True)
    yield settings.MODEL_FOLDER
    settings.MODEL_FOLDER.unlink()


@pytest.fixture
def client_of(db):
    """client_of(user or membership) is a test client that is signed in as them."""

    def sign_in(person):
        client = Client()
        client.force_login(getattr(person, "user", person))
        return client

    return sign_in


@pytest.fixture
def site(transactional_db, shared_site):
    """A running site. What a test makes with the ORM is there at once. An error in its log fails the test."""
    with shared_site.lent() as site:
        yield site
    assert "Traceback" not in site.log, site.log


@pytest.fixture
def browser(shared_browser):
    return shared_browser.get()


@pytest.fixture
def page_of(browser, site):
    """page_of(user, membership or None) is a page in a browser context of their own. A script error fails the test.

    The site's questions are answered with yes, unless `says_yes` is false.
    """
    contexts, errors = [], []

    def open_page(person=None, *, says_yes=True, **options):
        context = browser.new_context(base_url=site.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        if says_yes:
            context.add_init_script(SAY_YES)
        if person:
            client = Client()
            client.force_login(getattr(person, "user", person))
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
