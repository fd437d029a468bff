import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.servers import Site

PATIENCE_MS = 30_000


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def client_of(db):
    """client_of(user or membership) is a test client that is signed in as them."""

    def sign_in(person):
        client = Client()
        client.force_login(getattr(person, "user", person))
        return client

    return sign_in


@pytest.fixture
def site(transactional_db, tmp_path):
    """A running site. What a test makes with the ORM is there at once. An error in its log fails the test."""
    site = Site(tmp_path / "site.log")
    try:
        site.start()
        yield site
    finally:
        site.stop()
    assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    executable = programs.chromium()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def page_of(browser, site):
    """page_of(user, membership or None) is a page in a browser context of their own. A script error fails the test."""
    contexts, errors = [], []

    def open_page(person=None, **options):
        context = browser.new_context(base_url=site.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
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
