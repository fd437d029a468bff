"""Decks to import, and the requests that the import page sends."""

import io
import zipfile
from itertools import cycle

from django.conf import settings
from django.urls import reverse

from runtime import jobs
from tests.factories import image_bytes
from tests.uploading import JSON, offered, send_all

PRICES = b"film,price,currency\nIlford HP5 Plus,9.50,EUR\nKodak Gold 200,11.00,EUR\n"


def deck_files(count=3):
    pictures = {f"frame-{number}.jpg": image_bytes(number) for number in range(1, count + 1)}
    films = cycle(["HP5+", "Kodak Gold 200"])
    rows = "".join(f"{name},{film},Zoë Test,CC0 1.0\n" for name, film in zip(pictures, films, strict=False))
    return pictures | {"cards.csv": f"file,film,photographer,licence\n{rows}".encode(), "prices.csv": PRICES}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def as_folder(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def offer(client, files, url=None, **fields):
    form = {"offered": offered(files), "visibility": "site", **fields}
    return client.post(url or reverse("decks:import"), form, headers=JSON)


def import_files(client, files, url=None, **fields):
    """Returns the page that the browser ends on."""
    begun = offer(client, files, url, **fields)
    send_all(client, begun, files)
    jobs.run_all()
    return client.get(begun.json()["next"], follow=True)


def stored_files():
    return {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}


def reasons(page, kind="obstacles"):
    return [finding.reason for finding in page.context[kind]]
