import gzip
import re
from pathlib import Path
from shutil import copytree

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from photocracy.static_files import fingerprint

GZIP = {"Accept-Encoding": "gzip, br"}


def test_a_page_s_static_files_are_compressed_and_kept_for_a_year_but_not_the_page(client, db):
    page = client.get("/decks/", headers=GZIP)
    assert "Content-Encoding" not in page
    addresses = re.findall(rf'"({settings.STATIC_URL}[^"]+)"', page.text)
    assert {"site.css", "site.js", "translations.js?en-gb"} < {Path(address).name for address in addresses}
    for address in addresses:
        answer = client.get(address, headers=GZIP)
        assert gzip.decompress(answer.getvalue()) == client.get(address).getvalue()
        assert answer["Content-Encoding"] == "gzip"
        assert "Accept-Encoding" in answer["Vary"]
        assert int(re.search(r"max-age=(\d+)", answer["Cache-Control"])[1]) >= 365 * 24 * 3600


def test_a_photograph_and_a_part_of_a_file_go_as_they_are(client):
    assert "Content-Encoding" not in client.get(static("placeholder.webp"), headers=GZIP)
    part = client.get(static("css/site.css"), headers=GZIP | {"Range": "bytes=0-499"})
    assert part.getvalue() == Path(finders.find("css/site.css")).read_bytes()[:500]


def test_another_release_s_address_gets_nothing_of_this_one(client, db):
    assert re.fullmatch("/static/[0-9a-f]{12}/", settings.STATIC_URL)
    assert client.get("/static/0123456789ab/js/site.js").status_code == 404


def test_the_prefix_follows_names_and_contents_and_not_where_the_files_are(tmp_path):
    (original := tmp_path / "original" / "js").mkdir(parents=True)
    (original / "a.js").write_text("one")
    copy = copytree(original.parent, tmp_path / "copy")
    assert fingerprint(copy) == (first := fingerprint(original.parent))
    (copy / "js/a.js").write_text("two")
    (original / "a.js").rename(original / "b.js")
    assert len({first, fingerprint(copy), fingerprint(original.parent)}) == 3
