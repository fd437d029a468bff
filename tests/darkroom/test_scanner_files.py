"""What particular scanners, minilabs and archives write."""

import struct
import zlib

import numpy as np
import openjpeg
import pytest
import pyvips
from PIL import Image, ImageOps

from darkroom.errors import UnreadableScan
from darkroom.geometry import WHOLE, Box
from darkroom.jpegs import develop_jpeg
from darkroom.operations import examine
from darkroom.reading.profiles import built_in_profile
from darkroom.reading.scan import open_scan
from darkroom.reading.shrinking import average_blocks
from darkroom.recipe import Kind, Recipe
from tests.darkroom.files import deep, developed, difference, opened, page, save, write_pages, write_tiff
from tests.darkroom.simulation import compare, decode, scene
from tests.shared_data import shared

PICTURE = scene(3, (151, 100))
GREY = PICTURE[..., 1]
THUMBNAIL = (PICTURE[::4, ::4] * 255).astype(np.uint8)
LIKE = 2  # 8-bit steps
STORED_BY_0_1 = Recipe.from_json({"version": 1})
SILVERFAST = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:Silverfast="LSI/" Silverfast:Negative="Yes" Silverfast:Gamma="1"/></rdf:RDF></x:xmpmeta>"""
DNG = {254: [1], 50706: bytes([1, 4, 0, 0])}
LINEAR_RAW = {262: [34892]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scan"


@pytest.mark.parametrize("marks", [{254: [1]}, {}], ids=["marked as a preview", "unmarked"])
@pytest.mark.parametrize("deflate", [False, True])
@pytest.mark.parametrize("place", ["sub-directory", "next page"])
def test_the_scan_is_found_behind_its_thumbnail(path, place, deflate, marks):
    small, scan = page(THUMBNAIL, tags=marks), page(deep(PICTURE), deflate=deflate)
    write_pages(path, [small], children=[scan]) if place == "sub-directory" else write_pages(path, [small, scan])
    assert difference(developed(path), PICTURE) < LIKE


def test_a_coolscans_nef_is_turned_as_its_first_page_says_and_keeps_the_look_it_was_stored_with(path):
    write_pages(path, [page(THUMBNAIL, tags={254: [1], 274: [3]})], children=[page(deep(PICTURE))])
    assert difference(developed(path), PICTURE[::-1, ::-1]) < LIKE
    assert difference(developed(path, STORED_BY_0_1), THUMBNAIL[::-1, ::-1] / 255) < LIKE


@pytest.mark.parametrize("tags", [{254: [1]}, {254: [1], 330: [10**6]}, {330: [10**6]}])
def test_a_thumbnail_whose_scan_is_out_of_reach_is_refused(path, tags):
    with pytest.raises(UnreadableScan, match="small preview"):
        examine(write_tiff(path, THUMBNAIL, tags=tags))


@pytest.mark.parametrize("xmp", [{}, {700: SILVERFAST}], ids=["untagged", "SilverFast"])
@pytest.mark.parametrize("picture", [PICTURE, GREY], ids=["colour", "grey"])
def test_a_scanners_dng_gets_its_gamma_once_and_keeps_its_infrared(path, picture, xmp):
    pages = [page(THUMBNAIL, tags=DNG | xmp), page(deep(np.full_like(GREY, 0.8)), tags={254: [4]})]
    write_pages(path, pages, children=[page(deep(decode(picture)), tags=LINEAR_RAW)])
    assert difference(developed(path), picture) < LIKE
    assert open_scan(path).read(WHOLE, 1).infrared.mean() == pytest.approx(0.8 * 65535, abs=1)


def test_a_dng_that_needs_converting_gets_its_gamma_once_too_unless_it_was_stored_with_two(path):
    def write(tags):
        scan = page(deep(decode(PICTURE)) // 4, tags=LINEAR_RAW | {50717: [16383] * 3})
        return write_pages(path, [page(THUMBNAIL, tags=DNG | tags)], children=[scan])

    untagged = developed(write({}))
    assert difference(developed(write({700: SILVERFAST})), untagged) < LIKE
    assert difference(decode(developed(path, STORED_BY_0_1)), untagged) < LIKE


def test_a_cut_off_camera_dng_is_refused(path):
    mosaic = {262: [32803], 33421: [2, 2], 33422: bytes([0, 1, 1, 2]), 50706: DNG[50706], 278: [4000], 257: [4000]}
    with pytest.raises(UnreadableScan, match="cut off"):
        examine(write_tiff(path, deep(GREY), tags=mosaic))


def packed(samples, bits):
    """Rows of samples, the highest bit first, each filled up to a whole byte."""
    digits = samples.reshape(len(samples), -1, 1) >> np.arange(bits)[::-1] & 1
    return np.packbits(digits.reshape(len(samples), -1).astype(np.uint8), axis=1)


@pytest.mark.parametrize("bits", [10, 12, 14])
@pytest.mark.parametrize("layout", ["colour", "grey", "planes", "zipped and big-endian"])
def test_tiffs_of_10_12_and_14_bits(path, bits, layout):
    samples = (np.atleast_3d(GREY if layout == "grey" else PICTURE) * (2**bits - 1)).round().astype(np.uint16)
    order, is_zipped = (">", True) if "zipped" in layout else ("<", False)
    fields, _ = page(samples, planar=layout == "planes", deflate=is_zipped, tags={258: [bits] * samples.shape[2]})
    planes = np.split(samples, 3, axis=2) if layout == "planes" else [samples]
    strips = [packed(plane[top : top + 16], bits).tobytes() for plane in planes for top in range(0, 100, 16)]
    write_pages(path, [(fields, list(map(zlib.compress, strips)) if is_zipped else strips)], order)
    scan, expected = open_scan(path), samples / (2**bits - 1) * 65535
    assert np.abs(scan.read(WHOLE, 1).samples - expected).max() <= 0.5
    assert np.abs(scan.read(Box(31 / 151, 0.4, 90 / 151, 0.5), 1).samples - expected[40:90, 31:121]).max() <= 0.5


@pytest.mark.parametrize("factor", [1, 3])
def test_strips_that_are_unpacked_side_by_side_join_up_exactly(path, factor):
    samples = np.random.default_rng(0).integers(0, 65536, (1000, 40, 3), np.uint16)
    scan = open_scan(write_tiff(path, samples, deflate=True))
    assert np.array_equal(scan.read(WHOLE, 1 / factor).samples, average_blocks(samples, factor))
    window = scan.read(Box(0.25, 0.105, 0.5, 0.8), 1 / factor)
    assert np.array_equal(window.samples, average_blocks(samples[105:905, 10:30], factor))


@pytest.mark.parametrize(
    ("format", "mode", "options"),
    [
        *(("BMP", mode, {}) for mode in ("RGB", "RGBA", "L", "P")),
        *(("JPEG2000", mode, {}) for mode in ("RGB", "RGBA", "L")),
        ("JPEG2000", "RGB", {"no_jp2": True, "tile_size": (64, 64)}),
    ],
)
def test_bmp_and_jpeg_2000(path, format, mode, options):
    picture = Image.fromarray((PICTURE * 255).round().astype(np.uint8)).convert(mode)
    picture.save(path, format, **options)
    assert examine(path).format == format.lower()
    assert difference(developed(path), np.asarray(picture.convert("RGB")) / 255) < LIKE


@pytest.mark.parametrize("bits", [12, 16])
@pytest.mark.parametrize("picture", [PICTURE, GREY], ids=["colour", "grey"])
def test_a_deep_jpeg_2000_keeps_its_bits_and_its_white_and_is_refused_if_cut_off(path, picture, bits):
    stored = deep((picture * 1.5).clip(0, 1)) >> 16 - bits
    path.write_bytes(data := openjpeg.encode(stored, bits, 1 if picture is PICTURE else 2, codec_format=1))
    assert np.array_equal(open_scan(path).read(WHOLE, 1).samples, np.atleast_3d(stored) << 16 - bits)
    path.write_bytes(data[: len(data) // 2])
    with pytest.raises(UnreadableScan, match="cut off"):
        examine(path)


def test_a_jpeg_2000s_profile_is_honoured(path):
    vivid = np.tile([0.9, 0.2, 0.1], (32, 32, 1))
    in_p3 = pyvips.Image.new_from_array(deep(vivid), interpretation="rgb16").icc_transform("p3", input_profile="srgb")
    data = save(path, in_p3.numpy() / np.iinfo(in_p3.numpy().dtype).max, format="JPEG2000").read_bytes()
    profile, header, colours = built_in_profile("p3"), data.index(b"jp2h") - 4, data.index(b"colr") - 4
    length = struct.pack(">I", int.from_bytes(data[header : header + 4]) + len(profile) - 4)
    box = struct.pack(">I4s3B", 11 + len(profile), b"colr", 2, 0, 0) + profile
    path.write_bytes(data[:header] + length + data[header + 4 : colours] + box + data[colours + 15 :])
    assert difference(developed(path), vivid) < LIKE


@pytest.mark.parametrize(
    ("name", "kind", "source"),
    [
        ("coolscan.nef", Kind.COLOUR_NEGATIVE, "budgie-extreme-desert-hike.jpg"),
        ("scanner-14bit.tif", Kind.COLOUR_NEGATIVE, "budgie-extreme-desert-hike.jpg"),
        ("scanner-grey.dng", Kind.BW_NEGATIVE, "documerica-547065.jpg"),
        ("lab-scan.bmp", Kind.POSITIVE, "documerica-544489.jpg"),
        ("archive-scan.jp2", Kind.POSITIVE, "documerica-544489.jpg"),
        ("infrared-dust.tif", Kind.COLOUR_NEGATIVE, "pop-spacex-81773.jpg"),
    ],
)
def test_files_like_those_that_people_have_reported_give_their_photographs(name, kind, source):
    picture = opened(develop_jpeg(shared(f"data/reported/{name}"), kind, 2048).jpeg)
    photograph = ImageOps.fit(Image.open(shared(f"data/photos/{source}")).convert("RGB"), (600, 400))
    assert picture.shape[1] > 550
    assert compare(picture, np.asarray(photograph) / 255)[0] > 0.9
