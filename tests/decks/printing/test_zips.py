import json
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

from decks.printing.deck import Design, Format, Size
from tests.decks.printing.making import (
    BLUE,
    GREEN,
    QUARTERS,
    RED,
    YELLOW,
    card_of,
    corners,
    deck_of,
    exported,
    pixels,
    texts,
    where,
)


@pytest.mark.parametrize(
    ("format", "size", "expected"),
    [
        (Format.MPC, Size.POKER, (822, 1122)),
        (Format.MPC, Size.TAROT, (897, 1497)),
        (Format.GAMECRAFTER, Size.POKER, (825, 1125)),
        (Format.GAMECRAFTER, Size.TAROT, (900, 1500)),
    ],
)
def test_online_printers_get_their_exact_pixels(format, size, expected, upright, landscape, tmp_path):
    cards = card_of(upright, 1, title="../a/b", photographer="富士"), card_of(landscape, 20)
    with ZipFile(exported(deck_of(*cards, design=Design(full_bleed=True)), format, tmp_path, size=size)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    pictures = ["back.jpg", "faces/001.jpg", "faces/020.jpg", "faces/index-1.jpg"]
    assert list(files) == [*pictures, "README.txt", "credits.txt"]
    for name in pictures:
        image = Image.open(BytesIO(files[name]))
        assert (image.size, image.mode, image.info["dpi"]) == (expected, "RGB", (300, 300))
    assert corners(pixels(files["faces/001.jpg"]), inset=1e-6) == QUARTERS
    assert corners(pixels(files["faces/020.jpg"]), inset=1e-6) == (GREEN, YELLOW, RED, BLUE)
    assert "Order 3 cards" in files["README.txt"].decode()
    assert "1. “../a/b” · 富士" in files["credits.txt"].decode()


@pytest.mark.parametrize("turns", [0, 1])
def test_detail_of_one_pixel_reaches_the_printer(turns, tmp_path):
    checks = (np.indices((1125, 825)).sum(axis=0) % 2 * 255).astype(np.uint8)
    Image.fromarray(np.rot90(checks, turns)).save(tmp_path / "checks.png")
    deck = deck_of(card_of(tmp_path / "checks.png"), design=Design(full_bleed=True))
    with ZipFile(exported(deck, Format.GAMECRAFTER, tmp_path, size=Size.POKER)) as archive:
        assert np.abs(pixels(archive.read("faces/001.jpg"))[:900, :600, 1] - checks[:900, :600]).max() < 16


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tabletop")
    for number in range(1, 42):
        Image.new("RGB", (20, 30), (6 * number, 100, 0)).save(folder / f"{number}.png")
    cards = [card_of(folder / f"{number}.png", number, title='"A" \\ ë') for number in range(1, 42)]
    path = exported(deck_of(*cards), Format.TTS, folder, size=Size.POKER, sheets_url="https://example.org/deck/")
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_each_tabletop_card_points_at_its_own_picture(box):
    deck = json.loads(box["deck.json"])["ObjectStates"][0]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]] == [*range(100, 140), 200]
    sheets = {}
    for key, sheet in deck["CustomDeck"].items():
        image = sheets[key] = pixels(box[sheet["FaceURL"].removeprefix("https://example.org/deck/")])
        assert sheet["BackURL"].removeprefix("https://example.org/deck/") in box
        assert sheet["BackIsHidden"]
        assert 2 <= sheet["NumWidth"] <= 10
        assert 2 <= sheet["NumHeight"] <= 7
        assert max(image.shape) <= 4096
    for number, card in enumerate(deck["ContainedObjects"], 1):
        key, slot = divmod(card["CardID"], 100)
        sheet, image = card["CustomDeck"][str(key)], sheets[str(key)]
        row, column = divmod(slot, sheet["NumWidth"])
        y, x = (row + 0.5) * len(image) / sheet["NumHeight"], (column + 0.5) * image.shape[1] / sheet["NumWidth"]
        assert where(image[int(y), int(x)], (6 * number, 100, 0), 2)
        assert (card["Nickname"], card["Description"]) == (f"{number} Ilford HP5 Plus", '“"A" \\ ë” · Zoë')


def test_the_tabletop_has_the_whole_game(box):
    _, index, *strips = json.loads(box["deck.json"])["ObjectStates"]
    assert (index["Name"], index["Nickname"]) == ("Card", "Index card")
    assert [len(pile["DeckIDs"]) for pile in strips] == [7] * 7
    assert len({card for pile in strips for card in pile["DeckIDs"]}) == 7
    assert "Hand in a card." in texts(box["rules.pdf"])[0]
