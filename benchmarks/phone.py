"""How soon a phone on a slow line shows the light table's first picture. See docs/performance.md.

Run it from the checkout: python -m benchmarks.phone
"""

import json
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.voting import set_up_site
from tests import programs
from tests.servers import Site

PICTURES = 80
# Bytes a second, and the milliseconds that each request waits.
LINES = {
    "slow_4g": {"downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8, "latency": 150},  # Lighthouse's
    "fast_4g": {"downloadThroughput": 8_100_000 / 8, "uploadThroughput": 1_350_000 / 8, "latency": 165},  # DevTools'
}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
    "service_workers": "block",  # what a worker fetches would escape the page's throttle
}

# From the start of the navigation until Chromium has painted a photograph, and what had arrived by then.
STOPWATCH = """() => new Promise((resolve) => new PerformanceObserver((paints) => {
  const paint = paints.getEntries().find(({ url }) => url.endsWith(".webp"));
  if (!paint) return;
  const arrived = performance.getEntries().filter((entry) => entry.transferSize && entry.responseEnd < paint.startTime);
  const kilobytes = (entries) => entries.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000;
  resolve({
    painted_ms: paint.startTime,
    requests: arrived.length,
    pictures_kb: kilobytes(arrived.filter(({ name }) => name.endsWith(".webp"))),
    rest_kb: kilobytes(arrived.filter(({ name }) => !name.endsWith(".webp"))),
  });
}).observe({ type: "largest-contentful-paint", buffered: true }))"""


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5, help="of which each figure is the median")
    runs = parser.parse_args().runs
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory()))
        set_up_site(folder, cleanup, on_services=False)
        address, session, picture_bytes = open_a_round()
        site = Site(folder / "site.log")
        cleanup.callback(site.stop)
        site.start()
        browser = cleanup.enter_context(sync_playwright()).chromium.launch(executable_path=programs.chromium())
        figures: dict[str, Any] = {"picture_kb": round(picture_bytes / 1000)}
        for name, line in LINES.items():
            first, repeat = [], []
            for _ in range(runs):
                with browser.new_context(**PHONE) as phone:
                    phone.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": site.url}])
                    first.append(visit(phone, site.url + address, line))
                    repeat.append(visit(phone, site.url + address, line))
            figures[name] = {"first": medians(first), "repeat": medians(repeat)}
    print(json.dumps(figures))


def open_a_round() -> tuple[str, str, int]:
    """Its light table's address, a voter's session, and the bytes of the rendition that suits a phone."""
    from benchmarks.voting_site import signed_in, store_grainy_renditions  # these need Django set up
    from runtime import files
    from runtime.database import prepare_database
    from tests.voting.club import make_club

    prepare_database()
    club = make_club(pictures=PICTURES)
    store_grainy_renditions(club.pictures)
    session = signed_in(club.voters[0]).cookies[settings.SESSION_COOKIE_NAME].value
    return club.url("light-table", club.open()), session, len(files.read(club.pictures[0].image.file("medium")))


def visit(phone: BrowserContext, url: str, line: dict[str, float]) -> dict[str, float]:
    with phone.new_page() as page:
        devtools = phone.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", {"offline": False, **line})
        page.goto(url, wait_until="commit")
        figures: dict[str, float] = page.evaluate(STOPWATCH)
        return figures


def medians(visits: list[dict[str, float]]) -> dict[str, int]:
    return {name: round(median(visit[name] for visit in visits)) for name in visits[0]}


if __name__ == "__main__":
    main()
