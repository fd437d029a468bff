"""Every kind of page, in each role and each phase, in Chromium on a small phone."""

import gzip
import re
from functools import cache
from typing import NamedTuple

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from playwright.sync_api import expect

from games.models import Table
from tests.factories import make_pictures
from tests.photocracy.scenes import detours, routes_of, scenes
from tests.photocracy.world import make_world
from tests.servers import ROOT
from voting import actions as voting

pytestmark = pytest.mark.embedded  # pages are the same in both sizes

PHONE = {"width": 360, "height": 740}
BUDGET = 100_000  # bytes of CSS and scripts, compressed
MEASURES = """[
    document.documentElement.scrollWidth,
    Object.fromEntries(performance.getEntriesByType("resource").map((entry) => [entry.name, entry.responseStatus])),
]"""
TOO_SMALL = """() => {
    const shown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const named = (element) => [element.parentElement, element].map((e) => [e.localName, ...e.classList].join("."));
    const isInline = (element) => getComputedStyle(element).display === "inline";
    const fitsAFinger = (element) => {
        const { width, height } = element.getBoundingClientRect();
        return Math.round(Math.min(width, height)) >= 44;
    };
    function isInRunningText(link) {
        let block = link;
        while (isInline(block)) block = block.parentElement;
        const others = block.cloneNode(true);
        for (const each of others.querySelectorAll("a")) each.remove();
        return block !== link && /\\S/.test(others.textContent);
    }
    const faults = new Set();
    const controls = "a[href]:not(.skip), button, input, select, textarea, summary, [role=button], [role=slider]";
    for (const target of [...document.querySelectorAll(controls)].filter(shown)) {
        const ways = [target, ...target.children, ...(target.labels ?? [])];
        if (!ways.some(fitsAFinger) && !isInRunningText(target)) faults.add(`target ${named(target).join(" > ")}`);
    }
    for (const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
        const { data, parentElement: label } = texts.currentNode;
        if (data.trim() && shown(label) && parseFloat(getComputedStyle(label).fontSize) < 11.99) {
            faults.add(`label ${named(label).join(" > ")}`);
        }
    }
    return [...faults];
}"""


class Visit(NamedTuple):
    route: str
    role: str
    url: str
    has_new_markup: bool  # axe is slow, and would find the same again
    is_drawn_by_scripts: bool
    templates: set[str]


def pages(world):
    """Each route's page once for each role that it answers, and again whenever it has markup of a new kind.

    A role that gets word for word what another got, but for their own name, needs no second look.
    """
    seen, texts = set(), set()
    for scene in scenes(world):
        for name in routes_of(scene):
            url = world.url(name, **scene)
            for role, client in world.clients.items():
                response = client.get(url)
                if response.streaming or not response.content.lstrip().startswith(b"<!doctype html>"):
                    continue
                kind = name if response.status_code == 200 else response.status_code
                markup = set(re.findall(r'<\w+|class="[^"]*"', response.text.partition("</header>")[2]))
                if is_drawn_by_scripts := kind in {"games:table", "games:screen"}:  # for players and for spectators
                    table = Table.objects.get(pk=(world.values | scene)["table_id"])
                    markup.add((table.game_slug, table.stage, kind == "games:table" and role == "member"))
                is_new = bool({(kind, part) for part in markup} - seen)
                if is_new or (kind, role) not in seen:
                    seen |= {(kind, part) for part in [*markup, role]}
                    text = url, impersonal(response.text, world.users.get(role))
                    if is_new or is_drawn_by_scripts or text not in texts:
                        texts.add(text)
                        templates = {template.name for template in response.templates}
                        yield Visit(name, role, url, is_new, is_drawn_by_scripts, templates)


def impersonal(html, user):
    for own in [user.display_name, user.email] if user else []:
        html = html.replace(own, "")
    return re.sub(r'"[A-Za-z0-9]{64}"', "", html)  # CSRF tokens


def test_no_page_is_inaccessible_too_wide_too_heavy_or_broken(site, page_of):
    world, axe, page = make_world(), Axe(), page_of(viewport=PHONE)

    @cache
    def compressed_size(url):
        return len(gzip.compress(page.request.get(url).body()))

    def faults_of_the_page(with_axe):
        for found in axe.run(page).response["violations"] if with_axe else []:
            if found["impact"] in {"serious", "critical"}:
                yield f"{found['id']} in {found['nodes'][0]['html'][:200]}"
        width, fetched = page.evaluate(MEASURES)
        if width > PHONE["width"]:
            yield f"too wide, at {width} px"
        yield from (f"{fault} is too small" for fault in page.evaluate(TOO_SMALL))
        yield from (f"{url} is missing" for url, status in fetched.items() if status == 404)
        if (weight := sum(compressed_size(url) for url in fetched if url.endswith((".css", ".js")))) >= BUDGET:
            yield f"{weight} bytes of CSS and scripts"

    def faults_of(html, path="/"):
        page.route(path, lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"), times=1)
        page.goto(path)
        return faults_of_the_page(with_axe=True)

    def become(client):
        page.context.clear_cookies()
        if session := client.cookies.get(settings.SESSION_COOKIE_NAME):
            page.context.add_cookies([{"name": session.key, "value": session.value, "url": site.url}])

    faults, drawn = [], set()
    for visit in pages(world):
        become(world.clients[visit.role])
        page.goto(visit.url)
        if visit.is_drawn_by_scripts:
            expect(page.get_by_text("Finding the table…")).to_have_count(0)
        drawn |= visit.templates
        faults += [f"{visit.route} for the {visit.role}: {fault}" for fault in faults_of_the_page(visit.has_new_markup)]

    for response in detours(world):
        drawn |= {template.name for template in response.templates}
        become(response.client)
        path = response.wsgi_request.get_full_path()
        faults += [f"{response.templates[0].name}: {fault}" for fault in faults_of(response.text, path)]
    drawn.add("500.html")
    faults += [f"500.html: {fault}" for fault in faults_of(render_to_string("500.html"))]

    assert not faults, "\n".join(faults)
    assert page_templates() <= drawn
    icon = static("icon.svg")
    bad_page = f'<img src="{icon}" width=900><p><a href="/">Home</a></p><small><small>Tiny</small></small>'
    assert {"image-alt", "too", "target", "label"} <= {fault.split()[0] for fault in faults_of(bad_page)}


def page_templates():
    folder = ROOT / "templates"
    texts = {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.html")}
    return {
        name for name, text in texts.items() if "{% extends" in text and "{% block" in text and "layouts" not in name
    }


POSITIONS = "[...document.querySelectorAll('main *:not(img)')].map((e) => Math.round(e.getBoundingClientRect().top))"


def test_galleries_load_small_pictures_lazily_and_nothing_jumps(site, page_of):
    world = make_world()
    organiser = world.users["organiser"]
    call = organiser.memberships.get(call__slug=world.values["slug"])
    voting.put_in_deck(call, make_pictures(call, 40))
    for name in ["curation:my-pictures", "curation:pictures", "voting:deck", "decks:deck"]:
        page = page_of(organiser, viewport=PHONE)
        page.route("**/*.webp", lambda _route: None)  # pictures wait until this is taken back
        page.goto(world.url(name), wait_until="domcontentloaded")
        pictures = ":is(.sheet, #contact-sheet) img"
        first = page.locator(pictures).first
        first.scroll_into_view_if_needed()
        before = page.evaluate(POSITIONS)
        with page.expect_response("**/small.webp") as arrival:
            page.unroute("**/*.webp")
        expect(first).not_to_have_js_property("naturalWidth", 0)
        assert page.evaluate(POSITIONS) == before, name
        assert page.locator(pictures).count() >= 40, name
        assert page.locator(f'{pictures}:not([loading="lazy"][src$="/small.webp"])').count() == 0, name
        assert arrival.value.headers["content-type"] == "image/webp"
        assert "immutable" in arrival.value.headers["cache-control"]
