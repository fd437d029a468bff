import pytest

from decks.printing.deck import Design, Format
from decks.printing.lettering import REGULAR, Font
from decks.printing.shaping import lacks_letters, letters, shape
from tests.decks.printing.making import card_of, deck_of, exported, rendered, texts
from tests.decks.printing.making import letters as letter_boxes

NAMES = [
    "富田さくら",
    "王小明",
    "김민준",
    "ليلى",
    "علاء",
    "כהן",
    "लक्ष्मी",
    "น้ำฝน",
    "நிலா",
    "Ἀλέξανδρος",
    "Nguyễn",
    "👩‍👩‍👧",
    "ሰላም",
]


def glyphs(text):
    return [glyph for cluster in shape(text, REGULAR) for glyph, _right, _up in cluster.glyphs]


@pytest.mark.parametrize("format", [Format.PRESS, Format.HOME_A4, Format.BOOKLET, Format.PROOF])
def test_every_name_is_printed_and_can_be_read_back(format, upright, tmp_path):
    cards = [card_of(upright, number, photographer=name) for number, name in enumerate(NAMES, 1)]
    printed = " ".join(texts(exported(deck_of(*cards, design=Design(names_photographers=True)), format, tmp_path)))
    assert [name for name in NAMES if name not in printed] == []
    assert all(all(glyphs(name)) and not lacks_letters(name) for name in NAMES)  # glyph 0 is the empty box


def test_scripts_are_shaped_and_run_in_their_own_direction():
    assert [cluster.text for cluster in shape("ab כהן 12 c", REGULAR)] == list("ab 12 ןהכ c")
    assert glyphs("ببب") != glyphs("ب") * 3  # letters join
    assert glyphs("कि")[-1] == glyphs("क")[0]  # the vowel sign goes before its consonant
    assert len(glyphs("क्ष")) == len(glyphs("👩‍👩‍👧")) == 1


def test_a_line_never_breaks_between_a_letter_and_its_marks():
    name = "น้ำฝนที่รักยิ่ง" * 5
    assert [letter for line in Font(REGULAR, 8).wrap(name, 20) for letter in letters(line)] == letters(name)


def test_a_white_border_has_the_name_within_the_safe_area(upright, tmp_path):
    design = Design(white_border=True, names_photographers=True)
    press = exported(deck_of(card_of(upright, photographer="Zoë Test"), design=design), Format.PRESS, tmp_path)
    assert "Zoë Test" in texts(press)[1]
    assert rendered(press, 1)[:8].min() > 245
    (left, bottom, _right, _top), smallest = letter_boxes(press, 1)
    assert min(left, bottom) > 2 * 3.175
    assert smallest >= 6
