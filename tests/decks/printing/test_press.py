import tracemalloc
from io import BytesIO

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageCms

from decks.printing.deck import Design, Format, Size
from tests.decks.printing.making import MM, card_of, deck_of, exported, letters, rendered, texts


@pytest.fixture(scope="module")
def path(tmp_path_factory, landscape):
    folder = tmp_path_factory.mktemp("press")
    # The heaviest colours, in hard-edged specks that make a JPEG overshoot.
    specks = np.random.default_rng(1).choice(np.array([0, 70, 255], np.uint8), (1492, 1020, 3), p=[0.6, 0.3, 0.1])
    Image.fromarray(specks).save(folder / "specks.png", compress_level=0)
    Image.linear_gradient("L").save(folder / "ramp.png")
    cards = [
        card_of(picture, n) for n, picture in enumerate((folder / "specks.png", landscape, folder / "ramp.png"), 1)
    ]
    return exported(deck_of(*cards, design=Design(full_bleed=True, colour="#10002a")), Format.PRESS, folder)


@pytest.fixture
def pdf(path):
    with pikepdf.open(path) as pdf:
        yield pdf


def streams(pdf, subtype):
    return [item for item in pdf.objects if isinstance(item, pikepdf.Stream) and item.get("/Subtype") == subtype]


def inks(image):
    return np.asarray(Image.open(BytesIO(image.read_raw_bytes()))) / 255


def test_each_card_is_a_back_and_then_a_face_with_the_index_card_last(path):
    pages = texts(path)
    assert pages[::2] == ["Harbour Harbour"] * 4
    assert pages[1:6:2] == [f"Ilford HP5 Plus {number}" for number in (1, 2, 3)]
    assert pages[7].endswith("Ilford HP5 Plus €9.50 Свема Фото 64 1 200,00 ₽")


@pytest.mark.parametrize(("size", "trim"), [("80x120", (80, 120)), ("poker", (63.5, 88.9)), ("tarot", (69.85, 120.65))])
def test_all_pages_have_the_same_boxes(size, trim, landscape, tmp_path):
    with pikepdf.open(exported(deck_of(card_of(landscape)), Format.PRESS, tmp_path, size=Size(size))) as pdf:
        assert len(pdf.pages) == 4
        for page in pdf.pages:
            media, bleed, cut = (
                [float(edge) / MM for edge in page[f"/{box}Box"]] for box in ("Media", "Bleed", "Trim")
            )
            assert media == bleed == pytest.approx([0, 0, trim[0] + 6.35, trim[1] + 6.35], abs=0.001)
            assert cut == pytest.approx([3.175, 3.175, trim[0] + 3.175, trim[1] + 3.175], abs=0.001)
            assert page.get("/Rotate", 0) == 0


def test_pictures_are_cmyk_at_300_dpi_and_keep_the_ink_limit(pdf):
    images = streams(pdf, "/Image")
    assert len(images) == 3
    for image in images:
        assert image.ColorSpace == "/DeviceCMYK"
        assert sorted((image.Width, image.Height)) == [1020, 1493]
        assert inks(image).sum(axis=2).max() <= 2.4


def test_flat_colours_are_cmyk_and_keep_the_ink_limit(pdf):
    steps = [step for content in (*pdf.pages, *streams(pdf, "/Form")) for step in pikepdf.parse_content_stream(content)]
    assert not {str(step.operator) for step in steps} & {"rg", "RG", "cs", "CS", "gs", "sh"}
    assert 2 < max(sum(step.operands) for step in steps if str(step.operator) in ("k", "K")) <= 2.4


def test_greys_are_balanced_and_run_from_paper_to_a_rich_black(pdf):
    ((_name, ramp),) = pdf.pages[5].Resources.XObject.items()
    cyan, magenta, yellow, black = inks(ramp)[:, 500].T
    assert np.abs(magenta - yellow).max() < 0.04
    assert (cyan - yellow).min() > -0.03
    assert (cyan + magenta + yellow + black)[[0, -1]] == pytest.approx([2.1, 0], abs=0.12)


def test_a_landscape_picture_is_turned_and_keeps_its_hues(path):
    face = rendered(path, 3)
    green, red, blue = face[100, 80], face[400, 80], face[400, 260]
    assert [red.argmax(), green.argmax(), blue.argmax()] == [0, 1, 2]


def test_it_has_what_pdf_x_1a_asks_for(pdf):
    assert pdf.check_pdf_syntax() == pdf.get_warnings() == []
    assert (pdf.pdf_version, pdf.is_encrypted, len(pdf.trailer.ID)) == ("1.4", False, 2)
    info = pdf.docinfo
    assert (info.GTS_PDFXVersion, info.Trapped, info.Title) == ("PDF/X-1a:2003", "/False", "Harbour, edition 2")
    assert str(info.CreationDate).startswith("D:2")
    assert str(info.ModDate).startswith("D:2")
    (intent,) = pdf.Root.OutputIntents
    profile = ImageCms.ImageCmsProfile(BytesIO(intent.DestOutputProfile.read_bytes())).profile
    assert (intent.S, profile.xcolor_space, profile.device_class) == ("/GTS_PDFX", "CMYK", "prtr")
    entries = [item for item in pdf.objects if isinstance(item, pikepdf.Dictionary | pikepdf.Stream)]
    assert not {key for item in entries for key in item} & {
        "/SMask",
        "/Group",
        "/Annots",
        "/OpenAction",
        "/AA",
        "/Trans",
    }
    fonts = [item for item in entries if item.get("/Type") == "/Font"]
    assert fonts
    assert all("/FontFile2" in font.get("/DescendantFonts", [font])[0].FontDescriptor for font in fonts)


@pytest.mark.parametrize(
    ("films", "size", "sides"), [(20, "poker", 1), *((60, size, 2) for size in Size), (90, "poker", 3)]
)
def test_the_index_card_lists_every_price_legibly(films, size, sides, upright, tmp_path):
    prices = tuple((f"Lomography LomoChrome Purple {number}", f"CHF {number}.50") for number in range(films))
    path = exported(deck_of(card_of(upright), prices=prices), Format.PRESS, tmp_path, size=Size(size))
    pages = texts(path)
    index = [number for number, text in enumerate(pages) if "Price of a roll" in text]
    assert (len(index), len(pages)) == (sides, 2 + sides + sides % 2)
    assert all(f"{name} {price}" in " ".join(pages) for name, price in prices)
    for page in index:
        (left, bottom, right, top), smallest = letters(path, page)
        width, height = Size(size).trim_mm
        assert min(left - 6.35, bottom - 6.35, width - right, height - top) >= 0
        assert smallest >= 6


def test_pictures_do_not_pile_up_in_memory(tmp_path):
    Image.fromarray(np.random.default_rng(1).integers(90, 200, (560, 400, 3), np.uint8)).save(tmp_path / "grain.jpg")

    def weigh(count):
        deck = deck_of(*[card_of(tmp_path / "grain.jpg")] * count, design=Design(artwork=tmp_path / "grain.jpg"))
        tracemalloc.start()
        try:
            path = exported(deck, Format.PRESS, tmp_path, size=Size.POKER)
            return np.array([tracemalloc.get_traced_memory()[1], path.stat().st_size])
        finally:
            tracemalloc.stop()

    more_memory, more_file = -weigh(8) + weigh(48)
    assert more_memory < more_file / 2


def test_a_file_that_is_synced_on_the_way_is_whole(landscape, tmp_path, monkeypatch):
    monkeypatch.setattr("decks.printing.spool.SYNC_BYTES", 0)
    with pikepdf.open(exported(deck_of(card_of(landscape), card_of(landscape, 2)), Format.PRESS, tmp_path)) as pdf:
        assert (pdf.check_pdf_syntax(), pdf.get_warnings(), len(streams(pdf, "/Image"))) == ([], [], 2)
