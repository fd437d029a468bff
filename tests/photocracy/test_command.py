import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from django.templatetags.static import static
from PIL import Image

from photocracy import server
from photocracy.demo.urls import sign_in_path
from tests.command import Command
from tests.factories import image_bytes, make_user


@pytest.fixture
def photocracy(tmp_path):
    return Command(tmp_path)


def browser():
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    return lambda url: opener.open(url, timeout=60).read().decode()


@pytest.mark.parametrize("arguments", [["help"], ["check"], ["serve", "--help"], ["shell", "--help"]])
def test_a_command_that_needs_no_database_leaves_the_data_folder_alone(photocracy, arguments):
    assert photocracy(*arguments).returncode == 0
    assert not photocracy.data.exists()


def test_a_command_that_needs_the_database_creates_it_and_says_so_aside(photocracy):
    result = photocracy("dumpdata", "curation")
    assert (json.loads(result.stdout), result.stderr) == ([], "Preparing the database…\n")
    assert photocracy("dumpdata", "curation").stderr == ""


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"DATABASE_URL": "postgresql://localhost/photocracy"}, "REDIS_URL"),
        ({"DATABASE_URL": "mysql://localhost/photocracy", "REDIS_URL": "redis://localhost"}, "DATABASE_URL"),
        ({"PHOTOCRACY_URL": "photos.example.org"}, "PHOTOCRACY_URL"),
        ({"EMAIL_URL": "smtp://localhost:port"}, "EMAIL_URL"),
        ({"PHOTOCRACY_S3_URL": "https://key:secret@s3.example.org"}, "PHOTOCRACY_S3_URL"),
        ({"PHOTOCRACY_SECRET_KEY": "short"}, "PHOTOCRACY_SECRET_KEY"),
        ({"PHOTOCRACY_PROXIES": "the proxy"}, "PHOTOCRACY_PROXIES"),
        ({"PHOTOCRACY_DEBUG": "perhaps"}, "PHOTOCRACY_DEBUG"),
        ({"PHOTOCRACY_DATA": "/dev/null/data"}, "PHOTOCRACY_DATA"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_is_named(photocracy, environment, named):
    result = photocracy("serve", "--port", "0", **environment)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert named in result.stderr


def test_serve_starts_an_empty_site_and_keeps_its_key(photocracy):
    with photocracy.serving("serve", lines=2) as (setup_link, address):
        assert "Create the owner" in browser()(setup_link)
        assert "--safelight" in browser()(address.rstrip("/") + static("css/site.css"))
        assert "Another server" in photocracy("serve", "--port", "0").stderr
        assert "Cannot listen" in photocracy("serve", "--port", address.split(":")[2].strip("/")).stderr
    assert (photocracy.data / "secret-key").stat().st_mode & 0o077 == 0
    with photocracy.serving("serve", lines=2) as (same_link, _):
        assert same_link.split("/")[-2] == setup_link.split("/")[-2]


def test_the_demo_has_every_phase_and_leaves_nothing_behind(photocracy, tmp_path):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos" / "own.jpg").write_bytes(image_bytes(1))
    (tmp_path / "photos" / "notes.txt").write_text("no picture")
    with photocracy.serving("demo", "--photos", tmp_path / "photos", lines=4) as links:
        for role, link in zip(["photographer", "curator", "organiser", "member"], links, strict=True):
            home = browser()(link)
            assert f"Demo {role}<" in home
            assert all(
                f'"edge">{phase}' in home for phase in ["Submissions", "Voting", "Discussion", "Printing", "Final"]
            )
            assert "108 cards" in home
    assert [path.name for path in tmp_path.iterdir()] == ["photos"]


@pytest.mark.django_db
def test_a_real_site_has_no_sign_in_links(client, settings):
    settings.ROOT_URLCONF = "photocracy.demo.urls"
    link = sign_in_path(make_user())
    assert client.get(link).status_code == 302
    settings.ROOT_URLCONF = "photocracy.urls"
    assert client.get(link).status_code == 404


def test_develop_scan_does_the_good_files_and_names_the_bad(photocracy, tmp_path):
    files = {"a.png": image_bytes(1, "PNG", (300, 200)), "bad.jpg": b"text", "a.tif": image_bytes(2, "TIFF")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = photocracy("develop_scan", *files, "gone.jpg", "--out", "prints", "--size", 150)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [[line[key] for key in ("file", "kind", "width", "height", "film")] for line in lines] == [
        ["a.png", "positive", 150, 100, None],
        ["a.tif", "positive", 96, 64, None],
    ]
    assert [Image.open(tmp_path / "prints" / name).width for name in ("a.jpg", "a-2.jpg")] == [150, 96]
    assert [line.split(":")[0] for line in result.stderr.splitlines()[:2]] == ["bad.jpg", "gone.jpg"]
    assert result.returncode == 1
    assert not photocracy.data.exists()


def test_develop_scan_never_overwrites_a_scan(photocracy, tmp_path):
    (tmp_path / "a.jpg").write_bytes(image_bytes(1))
    line = json.loads(photocracy("develop_scan", "a.jpg", "--out", ".", "--kind", "bw-negative").stdout)
    assert (Path(line["out"]).name, line["kind"]) == ("a-2.jpg", "bw-negative")
    assert (tmp_path / "a.jpg").read_bytes() == image_bytes(1)


def test_a_dry_run_of_prices_needs_no_database(photocracy, tmp_path):
    (tmp_path / "prices.csv").write_text("film;price\nhp5+;£9,5\n")
    assert photocracy("import_prices", "prices.csv", "--dry-run").stdout == "Ilford HP5 Plus,9.50,GBP\n"
    missing = photocracy("import_prices", "gone.csv", "--dry-run")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert "gone.csv: No such file" in missing.stderr
    assert not photocracy.data.exists()


def test_the_deployment_checks_are_clean(photocracy):
    result = photocracy("check", "--deploy", "--fail-level", "WARNING", PHOTOCRACY_URL="https://photos.example.org")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("host", "site_url", "told"),
    [("0.0.0.0", "", "http://enlarger:8000"), ("127.0.0.1", "", None), ("::", "https://club.example.org", None)],
)
def test_a_site_on_the_clubs_network_tells_the_machines_name(monkeypatch, settings, host, site_url, told):
    settings.SITE_URL = site_url
    monkeypatch.setattr("socket.gethostname", lambda: "enlarger")
    assert server.address_on_the_network(SimpleNamespace(getsockname=lambda: (host, 8000))) == told


def test_a_killed_servers_temporary_files_go_at_the_next_start(photocracy, tmp_path):
    die_while_serving = """
import os, pathlib, sys, tempfile
from photocracy import cli
import uvicorn
def die(*arguments, **options):
    pathlib.Path(tempfile.mkdtemp(), "scan").touch()
    os._exit(9)
uvicorn.Server.run = die
sys.argv = ["photocracy", "serve", "--port", "0"]
cli.main()
"""
    killed = subprocess.run([sys.executable, "-c", die_while_serving], env=photocracy.environment, **photocracy.options)
    assert (killed.returncode, len(list(tmp_path.rglob("scan")))) == (9, 1)
    with photocracy.serving("serve", lines=2):
        assert not list(tmp_path.rglob("scan"))
    assert not list(tmp_path.rglob(".photocracy-*"))
