from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFilter

from benchmarks.decks_peers import Order, our_loss
from darkroom import geometry
from decks.printing import ink, separating
from decks.printing.deck import Framing, Size
from decks.printing.pictures import Medium, describe_setting, fit_picture, make_picture
from tests.decks.printing.making import card_of

PRESS = Medium(is_cmyk=True)


def decoded(jpeg):
    return np.asarray(Image.open(BytesIO(jpeg))).astype(int)


def test_the_table_gives_the_inks_that_interpolating_does():
    colours = np.random.default_rng(1).integers(0, 256, (301, 203, 3), np.uint8)
    colours[0, :2] = [[0], [255]]
    inks = separating.separate_picture(colours).view(np.uint8).reshape(301, 203, 4)
    assert np.abs(inks - np.asarray(Image.fromarray(colours).filter(ink.separating_filter())).astype(int)).max() <= 1


@pytest.mark.parametrize("place", [np.s_[20:70, 30:90], np.s_[-3:], np.s_[:, -5:], np.s_[:]])
def test_trying_only_heavy_blocks_finds_the_quality_that_trying_all_does(place, monkeypatch):
    picture = np.full((203, 301, 3), 200, np.uint8)
    picture[place] = np.random.default_rng(1).choice([0, 70, 255], picture[place].shape, p=[0.6, 0.3, 0.1])
    inks = Image.frombytes("CMYK", (301, 203), separating.separate_picture(picture).tobytes())
    usual = ink.encode(inks, separating.QUALITIES[0])
    heaviest = decoded(usual).sum(axis=2).max()
    monkeypatch.setattr(separating, "MOST_INK", (heaviest + 0.5) / 255)
    assert separating.encode_for_press(picture) == usual
    monkeypatch.setattr(separating, "MOST_INK", (heaviest - 0.5) / 255)
    assert decoded(separating.encode_for_press(picture)).sum(axis=2).max() < heaviest


def test_no_block_can_err_by_more_than_is_allowed_for():
    (steps,) = Image.open(BytesIO(ink.encode(Image.new("CMYK", (8, 8)), separating.QUALITIES[0]))).quantization.values()
    waves = np.abs(np.cos(np.outer(np.arange(8) + 0.5, np.arange(8)) * np.pi / 8)) * [8**-0.5, *[0.5] * 7]
    assert (waves @ np.reshape(steps, (8, 8)) @ waves.T).max() / 2 + 1 < separating.WORST_ERROR  # 1 for rounding


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Colours, hard edges and grain, large enough for the decoder to skip detail."""
    random, size = np.random.default_rng(1), (3300, 2200)
    colours = Image.fromarray(random.integers(0, 190, (6, 9, 3), np.uint8)).resize(size, Image.BILINEAR)
    tiles = Image.fromarray(random.integers(0, 50, (131, 197), np.uint8)).resize(size, Image.NEAREST)
    samples = np.asarray(colours) + (np.asarray(tiles) + random.integers(0, 15, size[::-1], np.uint8))[..., None]
    Image.fromarray(samples).save(path := tmp_path_factory.mktemp("paper") / "original.jpg", quality=92)
    return path


@pytest.mark.parametrize("full_bleed", [True, False])
def test_nothing_is_lost_on_paper(original, full_bleed):
    fit = fit_picture(Framing(), Size.POKER.blank, full_bleed, PRESS, geometry.Size(3300, 2200))
    order = Order(original, fit.crop.snapped(fit.whole), fit.size)
    printed = make_picture(card_of(original), Size.POKER.blank, full_bleed, PRESS).jpeg
    loss = our_loss(order, printed)
    assert max(loss.mean, loss.worst) < 1  # the least that can be seen
    assert loss.sharpness_on_paper == pytest.approx(1, abs=0.05)
    softened = ink.encode(Image.open(BytesIO(printed)).filter(ImageFilter.GaussianBlur(0.5)))
    assert our_loss(order, softened).sharpness_on_paper < 0.95


def test_another_profile_is_another_setting(monkeypatch):
    before = describe_setting(Size.POKER.blank, False, PRESS)
    monkeypatch.setattr(ink, "separation", lambda table=ink.separation(): table * 0.99)  # noqa: B008
    assert describe_setting(Size.POKER.blank, False, PRESS) != before
