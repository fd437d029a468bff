"""Whatever people type is printed and packed as those very letters, and never names a file."""

import io
import json
import re
from zipfile import ZipFile

import pikepdf
import pytest
from django.urls import reverse

from decks.actions import drafts, exports
from decks.actions.decks import change_details
from decks.deck_files.manifest import read_manifest
from decks.formats import OFFERINGS
from decks.models import Deck
from runtime import files, jobs
from tests.decks.deck_files import deck_files, import_files
from tests.decks.printing.making import texts
from tests.factories import make_user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("small_decks")]

TITLE = '../"Ours"; <b>&amp; 100%s'
FILM = "=1+1 <i>"
MARKUP = '<img src="none.png"/> <font size="99">a</para> &nbsp; %(x)s {0} (\\)'
CAPTION = "[b]Dawn[/b] [sic]\r\n2. Dusk"
NAME = "📷 \N{RIGHT-TO-LEFT MARK}שלום"


@pytest.fixture
def client(client_of):
    return client_of(make_user(opens_calls=True))


@pytest.fixture
def edition(client):
    import_files(client, deck_files(2), title=TITLE)
    deck = Deck.objects.get()
    change_details(deck, description=MARKUP, credits="@SUM(A1)\n../../up")
    draft = drafts.begin_corrections(deck)
    drafts.correct_card(draft.cards.first(), [FILM], title=CAPTION, photographer=NAME, licence=MARKUP)
    drafts.set_prices(draft, "EUR", {FILM: 100})
    return drafts.publish_draft(draft)


def check_pdf(content, *, has_cards, has_credits):
    printed = " ".join(texts(content))
    assert str(pikepdf.open(io.BytesIO(content)).docinfo.Title) == f"{TITLE}, edition 1"
    assert TITLE in printed
    if has_cards:
        assert f"{FILM} €1.00" in printed
    if has_credits:
        assert f"{MARKUP} @SUM(A1) ../../up" in printed
        assert "“[b]Dawn[/b] [sic] 2. Dusk” · 📷 שלום" in printed


def check_zip(archive, format):
    assert all(re.fullmatch(r"([a-z]+/)?[-\w]+\.[a-z]+", name, re.ASCII) for name in archive.namelist())
    if format == "archive":
        deck = read_manifest(archive.read("manifest.json"))
        card = deck.cards[0]
        assert (deck.title, deck.description) == (TITLE, MARKUP)
        assert (card.title, card.photographer, card.films) == (CAPTION, NAME, (FILM,))
        return
    assert f"1. “[b]Dawn[/b] [sic] 2. Dusk” · {NAME} · {MARKUP}" in archive.read("credits.txt").decode().splitlines()
    if format == "tts":
        pile = json.loads(archive.read("deck.json"))["ObjectStates"][0]
        card = pile["ContainedObjects"][0]
        assert (pile["Nickname"], card["Nickname"]) == (TITLE, f"1 {FILM}")
        assert card["Description"] == f"“(b)Dawn(/b) [sic] 2. Dusk” · {NAME} · {MARKUP}"
        check_pdf(archive.read("rules.pdf"), has_cards=False, has_credits=True)


@pytest.mark.parametrize("format", OFFERINGS)
def test_in_every_format(client, edition, format):
    export = exports.order(edition, format, {"size": "poker"})
    jobs.run_all()
    header = client.get(reverse("decks:download", args=[export.pk]))["Content-Disposition"]
    assert re.fullmatch(r'attachment; filename="[-a-z0-9]+\.(pdf|zip)"', header)
    content = files.read(export.file)
    if export.file_name.endswith(".pdf"):
        check_pdf(
            content, has_cards=format.startswith(("home", "press")), has_credits=format.startswith(("home", "extras"))
        )
    else:
        check_zip(ZipFile(io.BytesIO(content)), format)


def test_the_organiser_is_warned_of_letters_that_cannot_be_printed(client, edition):
    edition.cards.filter(number=2).update(photographer="ཀུན་")
    drafts.begin_corrections(edition.deck)
    for view, *number in (("draft",), ("downloads", 1)):
        warnings = client.get(reverse(f"decks:{view}", args=[edition.deck.slug, *number])).context["warnings"]
        assert warnings[-1].lines == ["ཀུན་"]
