import pickle
import subprocess
import sys

import pytest

from decks.printing.deck import BadExport, Design, Format, Framing, Options, Size, print_dpi
from decks.printing.exports import export
from tests.decks.printing.making import card_of, deck_of, exported


def test_a_framing_survives_storage():
    assert Framing().to_json() == {}
    assert Framing.from_json({}) == Framing()
    assert Framing(0.2, 1, 4).to_json() == {"x": 0.2, "y": 1, "zoom": 4}
    assert Framing.from_json({"x": 0.2, "y": 1, "zoom": 4, "later": True}) == Framing(0.2, 1, 4)


@pytest.mark.parametrize(
    "data", [None, [], {"x": -0.1}, {"y": "1"}, {"zoom": 0.5}, {"zoom": True}, {"x": float("nan")}]
)
def test_a_malformed_framing_is_refused(data):
    with pytest.raises(BadExport, match="crop"):
        Framing.from_json(data)


def test_a_malformed_colour_or_offset_is_refused():
    with pytest.raises(BadExport, match="colour"):
        Design(colour="red")
    for offset in (11, float("nan")):
        with pytest.raises(BadExport, match="10 mm"):
            Options(back_offset_mm=(0, offset))


def test_resolution_counts_the_turn_the_bleed_and_the_zoom():
    assert print_dpi(825, 1125, Size.POKER, True, Framing()) == pytest.approx(300)
    assert print_dpi(1125, 825, Size.POKER, True, Framing(zoom=2)) == pytest.approx(150)
    assert print_dpi(675, 675, Size.POKER, False, Framing()) == pytest.approx(300)


def test_orders_and_refusals_cross_between_processes(upright):
    order = (deck_of(card_of(upright)), Format.PRESS, Options())
    assert pickle.loads(pickle.dumps(order)) == order
    assert str(pickle.loads(pickle.dumps(BadExport("No.")))) == "No."


def test_describing_a_deck_loads_no_heavy_library():
    script = "import sys, decks.printing.deck; print({'numpy', 'PIL', 'reportlab', 'django'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_what_cannot_be_printed_is_refused(upright, tmp_path):
    with pytest.raises(BadExport, match="Choose poker or tarot"):
        exported(deck_of(card_of(upright)), Format.MPC, tmp_path)
    with pytest.raises(BadExport, match="no cards"):
        exported(deck_of(), Format.PRESS, tmp_path)


@pytest.mark.parametrize("format", [Format.PRESS, Format.MPC])
def test_a_broken_picture_is_named_and_leaves_the_earlier_file_alone(format, upright, tmp_path):
    broken, out = tmp_path / "broken.png", tmp_path / "out"
    broken.write_bytes(upright.read_bytes()[:300])
    out.write_text("earlier")
    with pytest.raises(BadExport, match="card 7 cannot be printed"):
        export(deck_of(card_of(upright), card_of(broken, 7)), format, Options(Size.POKER), out)
    assert out.read_text() == "earlier"
    assert set(tmp_path.iterdir()) == {broken, out}


def test_progress_ends_only_when_the_file_is_there(upright, tmp_path):
    heard, out = [], tmp_path / "out.pdf"
    deck = deck_of(card_of(upright, 1), card_of(upright, 2))
    export(deck, Format.HOME_A4, Options(), out, lambda *step: heard.append((*step, out.exists())))
    assert heard == [(0, 2, False), (1, 2, False), (2, 2, True)]
