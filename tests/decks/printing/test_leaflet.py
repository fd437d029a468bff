import re

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from decks.printing.deck import Format
from decks.printing.lettering import BOLD, ITALIC
from decks.printing.rules import Passage, Span, Tabular, read_rules
from decks.printing.shaping import printable
from tests.decks.printing.making import card_of, deck_of, exported, texts


def test_the_sites_rules_are_printed_word_for_word(upright, tmp_path):
    html = render_to_string("games/photocracy/rules.html")
    printed = iter(
        " ".join(texts(exported(deck_of(card_of(upright), rules_html=html), Format.EXTRAS, tmp_path))).split()
    )
    words = strip_tags(re.sub("</t[dh]>", " ", html)).split()
    assert len(words) > 400
    assert [word for word in words if word not in printed] == []


def test_rules_keep_their_structure_and_lose_the_rest():
    html = """<script>no()</script><h3>Go</h3><ol><li>One<ul><li><em>sub</em></li></ul></li><li><a href="/">Two</a></ol>
        <table><tr><th>Who<td></td><td>1 &lt; 2</td></tr></table><p><strong>open<img src="x"></p></em>rest"""
    assert read_rules(html) == [
        Passage("heading", [Span("Go")]),
        Passage("item", [Span("One")], "1."),
        Passage("item", [Span("sub", ITALIC)], "•"),
        Passage("item", [Span("Two")], "2."),
        Tabular([[[Span("Who", BOLD), Span(" ")], [], [Span("1 < 2"), Span(" ")]]]),
        Passage("body", [Span("open", BOLD)]),
        Passage("body", [Span("rest")]),
    ]


def test_peoples_words_are_never_markup(upright, tmp_path):
    words = '<b>R&D</i> &amp; (a\\b) <font size="99">'
    card = card_of(upright, photographer=words, title=words, films=(words,))
    deck = deck_of(card, title=words, description=words, credits=words, prices=((words, "$1"),))
    pages = texts(exported(deck, Format.HOME_A4, tmp_path))
    assert pages[2].count(words) == 3  # the face, the index card and the footer
    assert pages[-1].count(words) == 6


def test_long_credits_run_on_over_pages(upright, tmp_path):
    cards = [card_of(upright, number, photographer=f"Name{number}.") for number in range(1, 401)]
    deck = deck_of(*cards, credits="thanks " * 3000 + "x" * 500)
    text = " ".join(texts(exported(deck, Format.EXTRAS, tmp_path)))
    assert re.findall(r"Name(\d+)\.", text) == [str(card.number) for card in cards]
    assert (text.count("thanks"), text.count("x")) == (3000, 500)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Zoe\N{COMBINING DIAERESIS} Łódź Ωμέγα Плёнка", "Zoë Łódź Ωμέγα Плёнка"),
        ("富 📷 ཀ", "富 📷 [U+0F40]"),
        ("ＨＰ５", "ＨＰ５"),
        ("1\N{NARROW NO-BREAK SPACE}200\n\N{RIGHT-TO-LEFT MARK}€", "1 200 €"),
        ("\0", "[U+0000]"),
    ],
)
def test_no_character_vanishes_for_want_of_a_glyph(text, printed, upright, tmp_path):
    assert printable(text) == printed
    assert printed in texts(exported(deck_of(card_of(upright, photographer=text)), Format.EXTRAS, tmp_path))[-1]
