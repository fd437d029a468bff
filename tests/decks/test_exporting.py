import io
import json
import zipfile
from datetime import timedelta

import pikepdf
import pypdfium2
import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from PIL import Image

from darkroom.recipe import Recipe
from decks.actions import drafts, exports
from decks.actions.decks import change_details
from decks.actions.designs import set_design, set_framing
from decks.actions.takedowns import take_down
from decks.formats import OFFERINGS
from decks.models import Export
from decks.printing.deck import Framing
from images import models as images
from runtime import files, jobs
from tests.command import Command
from tests.decks.deck_files import stored_files
from tests.decks.printing.making import texts
from tests.factories import image_bytes, layer_of, make_edition, make_member, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def edition():
    return make_edition(3)


@pytest.fixture
def order(client_of, edition):
    client = client_of(edition.deck.organisers.get())
    return lambda format, **options: client.post(
        reverse("decks:order-export", args=[edition.deck.slug, 1, format]), options, follow=True
    )


def export_deck(slug, out, *arguments):
    printed = io.StringIO()
    call_command("export_deck", slug, "--out", out, *arguments, stdout=printed, stderr=io.StringIO())
    return printed.getvalue()


def original_of(card):
    return layer_of(card).scan.original


def test_an_export_is_a_job_with_progress_and_is_kept(order):
    assert "<progress" in order("press", size="poker").text
    jobs.run_all()
    page = order("press", size="poker")
    export = Export.objects.get()
    assert (export.state, export.done == export.total > 0) == ("done", True)
    with pikepdf.open(io.BytesIO(files.read(export.file))) as pdf:
        left, _, right, _ = pdf.pages[0].TrimBox
        assert (len(pdf.pages), float(right - left)) == (2 * (3 + 1), pytest.approx(180))

    url = reverse("decks:download", args=[export.pk])
    assert url in page.text
    assert "-1-press-poker.pdf" in page.client.get(url)["Content-Disposition"]


def test_a_file_is_the_organisers_until_they_share_it(edition, client_of):
    export = Export.objects.create(edition=edition, format="archive", state="done")
    files.write(export.file, b"an archive")
    url, listing = reverse("decks:download", args=[export.pk]), reverse("decks:downloads", args=[edition.deck.slug, 1])
    clients = organiser, *_ = client_of(edition.deck.organisers.get()), client_of(make_member(edition.call)), Client()

    def after(view, **fields):
        organiser.post(reverse(f"decks:{view}", args=[edition.deck.slug if view == "edit" else export.pk]), fields)
        downloads = [client.head(url).status_code == 200 for client in clients]
        assert [url in client.get(listing).text for client in clients] == downloads
        return downloads

    assert after("edit", title="Ours", visibility="site") == [True, False, False]
    assert after("share-export", visibility="site") == [True, True, False]
    assert after("edit", title="Ours", visibility="call") == [True, True, False]
    assert after("edit", title="Ours", visibility="public") == [True, False, False]
    assert after("share-export", visibility="site") == [True, False, False]  # from a page that was loaded before
    assert after("share-export", visibility="public") == [True, True, True]
    assert after("unshare-export") == [True, False, False]


def test_the_printed_game_has_the_edition_s_prices_words_and_rules(edition, tmp_path):
    change_details(edition.deck, title="Renamed since")
    export_deck(edition.deck.slug, tmp_path / "home.pdf", "--format=home-a4")
    pages = pypdfium2.PdfDocument(tmp_path / "home.pdf")
    text = " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())
    for words in ("Ilford HP5 Plus €9.50", "Kodak Gold 200 €11.00", edition.title, "Setting up"):
        assert words in text
    assert "Renamed since" not in text


def test_only_an_organiser_deletes_an_export(order, client_of, edition):
    before = stored_files()
    order("archive")
    jobs.run_all()
    url = reverse("decks:delete-export", args=[Export.objects.get().pk])
    assert client_of(make_user()).post(url).status_code == 404
    client_of(edition.deck.organisers.get()).post(url)
    jobs.run_all()
    assert stored_files() == before


def test_a_shared_export_does_not_make_way_for_a_newer_one(edition, small_decks, monkeypatch):
    monkeypatch.setattr(Export, "MOST_KEPT", 1)
    shared = exports.order(edition, "archive", {})
    exports.share(shared, edition.deck.visibility)
    newer = exports.order(edition, "extras", {})
    assert set(Export.objects.all()) == {shared, newer}


def test_a_deck_keeps_only_its_newest_exports_over_all_editions(edition, small_decks, monkeypatch):
    monkeypatch.setattr(Export, "MOST_KEPT", 2)
    of_another_deck = exports.order(make_edition(2), "archive", {})
    oldest, kept = exports.order(edition, "archive", {}), exports.order(edition, "extras", {})
    jobs.run_all()
    assert exports.order(edition, "archive", {}) == oldest
    change_details(edition.deck, title="Renamed")
    newest = exports.order(drafts.publish_draft(drafts.begin_corrections(edition.deck)), "archive", {})
    jobs.run_all()
    assert list(Export.objects.all()) == [newest, kept, of_another_deck]
    assert [default_storage.exists(each.file) for each in (oldest, kept)] == [False, True]


def test_a_cancelled_export_stops_and_leaves_nothing(order, monkeypatch):
    order("archive")
    before, report, steps = stored_files(), Export.report, []

    def cancel_and_report(export, done, total):
        steps.append(done)
        Export.objects.all().delete()
        report(export, done, total)

    monkeypatch.setattr(Export, "report", cancel_and_report)
    jobs.run_all()
    assert (steps, stored_files()) == ([1], before)


def test_a_size_that_the_printer_lacks_is_refused(order):
    assert order("mpc", size="80x120").status_code == 409
    assert not Export.objects.exists()


def test_a_failed_export_says_why_and_can_be_ordered_again(order, edition):
    name = original_of(edition.cards.get(number=2))
    files.write(name, image_bytes(1)[:700])
    order("archive")
    jobs.run_all()
    assert Export.objects.get().reason.startswith("Card 2: The file is damaged")
    files.write(name, image_bytes(1))
    order("archive")
    jobs.run_all()
    assert Export.objects.get().state == "done"


@pytest.mark.parametrize("format", OFFERINGS)
def test_the_command_writes_every_format(edition, tmp_path, format):
    out = tmp_path / "out"
    assert export_deck(edition.deck.slug, out, "--format", format) == f"{out}\n"
    is_zip = format in {"mpc", "gamecrafter", "tts", "archive"}
    assert out.read_bytes().startswith(b"PK" if is_zip else b"%PDF")
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--format=mpc", "--size=80x120"], "poker or tarot"),
        (["--format=poster"], "no format “poster”"),
        (["--format=press", "--edition=2"], "no edition 2"),
        (["--format=home-a4", "--back-offset", "11", "0"], "at most 10 mm"),
    ],
)
def test_the_command_refuses_and_writes_nothing(edition, tmp_path, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        export_deck(edition.deck.slug, tmp_path / "out", *arguments)
    assert not list(tmp_path.iterdir())


def test_a_second_site_exports_the_same_cards_and_no_tags(tmp_path):
    first = make_edition(64)
    draft = drafts.begin_corrections(first.deck)
    tagged, turned, combined = draft.cards.all()[:3]
    jpeg = files.read(original_of(tagged))
    files.write(original_of(tagged), jpeg[:2] + b"\xff\xe1\0\x14Exif\0\0Secret place" + jpeg[2:])
    turned.image.layers.update(recipe=Recipe(turns=1).to_json())
    combined.image.layers.create(position=1, scan=layer_of(tagged).scan)
    images.Image.objects.filter(pk=combined.image_id).update(blend="sandwich")
    drafts.correct_card(combined, ["Fomapan 100", "Kodak Gold 200"], title="Двойная")
    set_framing(combined, Framing(0.3, 0.6, 1.5))
    set_design(draft, image_bytes(9, "PNG"), card_size="tarot", full_bleed=True)
    assert default_storage.exists(drafts.publish_draft(draft).artwork)
    export_deck(first.deck.slug, tmp_path / "here.zip", "--format=archive")

    elsewhere = Command(tmp_path)
    assert elsewhere("import_deck", "here.zip", "--slug", "theirs").returncode == 0
    assert elsewhere("export_deck", "theirs", "--format", "archive", "--out", "there.zip").stdout == "there.zip\n"

    here, there = (unpack(tmp_path / name) for name in ("here.zip", "there.zip"))
    assert here["manifest.json"]["cards"][2]["films"] == ["Fomapan 100", "Kodak Gold 200"]
    assert here == there | {"manifest.json": there["manifest.json"] | {"edition": 2}}
    assert len(here) == 64 + 2
    assert b"Secret" not in here["pictures/0001.jpg"]
    assert Image.open(io.BytesIO(here["pictures/0002.jpg"])).size == (64, 96)


def unpack(path):
    with zipfile.ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    return contents | {"manifest.json": json.loads(contents["manifest.json"])}


@pytest.mark.parametrize(("patience", "told"), [(timedelta(days=1), 0), (timedelta(), 1)])
def test_whoever_has_waited_long_for_a_file_is_told(order, edition, monkeypatch, patience, told):
    monkeypatch.setattr("decks.tasks.PATIENCE", patience)
    page = order("archive").request["PATH_INFO"]
    jobs.run_all()
    notices = [(each.text, each.path) for each in edition.deck.organisers.get().notifications.all()]
    assert list(notices) == [(f"{Export.objects.get().file_name} is ready to download.", page)] * told


def test_the_proof_has_every_card_with_its_warnings(tmp_path):
    edition = make_edition(10)
    first, second, third = edition.cards.all()[:3]
    images.Image.objects.filter(cards__in=[first, second]).update(lookalike_group=first.image_id)
    take_down(third)
    export_deck(edition.deck.slug, tmp_path / "proof.pdf", "--format=proof", "--paper=letter")
    printed = " ".join(texts(tmp_path / "proof.pdf"))
    assert (printed.count("Will print soft"), printed.count("Blank:"), printed.count("Nearly the same")) == (9, 1, 2)
