import io
import pickle
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
import pyvips
from PIL import Image, ImageCms, ImageOps

from darkroom.errors import UnreadableScan
from darkroom.formats import MAX_BYTES
from darkroom.jpegs import develop_jpeg
from darkroom.operations import Layer, examine, render
from darkroom.reading.profiles import built_in_profile
from darkroom.reading.shrinking import average_blocks
from darkroom.recipe import Kind, Recipe
from tests.darkroom.files import deep, developed, difference, opened, page, save, write_pages, write_tiff
from tests.darkroom.simulation import BORDERLESS, Setup, compare, decode, expose, scene

PICTURE = scene(3, (150, 100))
GREY = PICTURE[..., 1]
INFRARED = np.random.default_rng(0).uniform(0.2, 0.9, GREY.shape)
LIKE = 2  # 8-bit steps


def vips(picture=PICTURE):
    return pyvips.Image.new_from_array(deep(picture), interpretation="rgb16")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scan.jpg"  # whatever it holds: the name must not matter


@pytest.mark.parametrize(
    ("suffix", "name"),
    [
        (".jpg[Q=95]", "jpeg"),
        (".jpg[Q=95,interlace]", "jpeg"),
        (".png[bitdepth=16]", "png"),
        (".png[interlace]", "png"),
        (".webp[lossless]", "webp"),
        (".avif[Q=90,effort=0]", "avif"),
        (".tif", "tiff"),
        (".tif[bigtiff]", "tiff"),
        (".tif[compression=lzw]", "tiff"),
        (".tif[compression=packbits]", "tiff"),
        (".tif[compression=deflate,tile,pyramid]", "tiff"),
        (".tif[compression=jpeg,Q=95]", "tiff"),
    ],
)
def test_the_content_decides_the_format(path, suffix, name):
    path.write_bytes(vips().write_to_buffer(suffix))
    found = examine(path)
    assert (found.format, found.width, found.height, found.recipe) == (name, 150, 100, Recipe())
    assert difference(developed(path), PICTURE) < LIKE


def test_heic_is_read(path):
    pillow_heif.from_bytes("RGB;16", (150, 100), deep(PICTURE).tobytes()).save(path, quality=95)
    assert examine(path).format == "heic"
    assert difference(developed(path), PICTURE) < LIKE


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    "layout", [{}, {"deflate": True}, {"planar": True}, {"tile": 32}, {"planar": True, "tile": 32}]
)
def test_16_bit_tiffs_in_every_layout(path, order, layout):
    write_tiff(path, deep(PICTURE), order, **layout)
    assert difference(developed(path), PICTURE) < LIKE
    assert difference(developed(path, size=75), average_blocks(deep(PICTURE), 2) / 65535) < LIKE
    assert difference(developed(path, Recipe(crop=(0.2, 0.4, 0.6, 0.5))), PICTURE[40:90, 30:120]) < LIKE


@pytest.mark.parametrize(("photometric", "stored"), [(1, GREY), (0, 1 - GREY)])
def test_16_bit_grey_neither_turns_white_nor_reverses(path, photometric, stored):
    write_tiff(path, deep(stored), tags={262: [photometric]})
    assert difference(developed(path), GREY) < LIKE


def test_floating_point_is_linear_light(path):
    write_tiff(path, decode(PICTURE).astype(np.float32), tags={339: [3] * 3})
    assert difference(developed(path), PICTURE) < LIKE


def test_a_palette_is_looked_up(path):
    indexed = Image.fromarray((PICTURE * 255).astype(np.uint8)).quantize()
    indexed.save(path, "TIFF")
    assert difference(developed(path), np.asarray(indexed.convert("RGB")) / 255) < LIKE


@pytest.mark.parametrize("dtype", [np.int8, np.int16])
def test_lab(path, dtype):
    lab = vips().icc_import(input_profile="srgb").numpy()
    levels = 256 ** dtype().itemsize
    stored = (lab * [(levels - 1) / 100, levels / 256, levels / 256]).round().astype(int).astype(dtype)
    write_tiff(path, stored, tags={262: [8]})
    assert difference(developed(path), PICTURE) < LIKE


@pytest.mark.parametrize("suffix", [".tif", ".jpg[Q=95]", ".tif[keep=none]"])
def test_cmyk_with_a_profile_or_without(path, suffix):
    path.write_bytes(vips().icc_transform("cmyk", input_profile="srgb", depth=8).write_to_buffer(suffix))
    correlation, colour_error = compare(developed(path), PICTURE)
    assert correlation > 0.99
    assert colour_error < 4


@pytest.mark.parametrize("called", [0, 1, 2], ids=["unspecified", "premultiplied alpha", "alpha"])
@pytest.mark.parametrize("layout", [{}, {"deflate": True}, {"planar": True, "tile": 32}])
@pytest.mark.parametrize("picture", [PICTURE, GREY], ids=["colour", "grey"])
def test_infrared_is_no_transparency(path, called, layout, picture):
    write_tiff(path, deep(np.dstack([picture, INFRARED])), tags={338: [called]}, **layout)
    assert difference(developed(path), picture) < LIKE


@pytest.mark.parametrize("deflate", [False, True])
def test_a_preview_before_the_picture_and_infrared_after_it_are_passed_over(path, deflate):
    small = page(deep(PICTURE[::5, ::5]), tags={254: [1]})
    write_pages(path, [small, page(deep(PICTURE), deflate=deflate), page(deep(INFRARED))])
    assert difference(developed(path), PICTURE) < LIKE


def test_real_transparency_lies_on_white(path):
    save(path, np.dstack([PICTURE, np.zeros_like(GREY)]), format="PNG")
    assert developed(path).min() > 0.98


@pytest.mark.parametrize("recipe", [Recipe(), Recipe(exposure=1e-6)], ids=["8-bit path", "16-bit path"])
@pytest.mark.parametrize("suffix", [".jpg[Q=95]", ".png", ".tif"])
def test_a_profile_is_honoured(path, suffix, recipe):
    vivid = np.tile([0.9, 0.2, 0.1], (32, 32, 1))
    path.write_bytes(vips(vivid).icc_transform("p3", input_profile="srgb", depth=16).write_to_buffer(suffix))
    assert difference(developed(path, recipe), vivid) < LIKE


@pytest.mark.parametrize(
    ("picture", "profile"),
    [
        (GREY, built_in_profile("p3")),
        (PICTURE, built_in_profile("cmyk")),
        (PICTURE, ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()),
        (PICTURE, built_in_profile("p3")[:200]),
    ],
    ids=["RGB on grey", "CMYK on RGB", "Lab on RGB", "cut off"],
)
def test_a_profile_that_does_not_fit_is_passed_over(path, picture, profile):
    write_tiff(path, deep(picture), tags={34675: profile})
    assert difference(developed(path), picture) < LIKE


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format", ["JPEG", "TIFF", "PNG", "WEBP"])
def test_each_orientation_is_applied_once(path, format, orientation):
    stored = Image.fromarray((PICTURE * 255).round().astype(np.uint8))
    stored.getexif()[274] = orientation
    if format == "TIFF":
        write_tiff(path, np.asarray(stored), tags={274: [orientation]})
    else:
        stored.save(path, format, exif=stored.getexif(), quality=95)
    upright = np.asarray(ImageOps.exif_transpose(stored)) / 255
    height, width = upright.shape[:2]
    found = examine(path)
    assert (found.width, found.height) == (width, height)
    assert difference(developed(path), upright) < LIKE
    corner = upright[: height // 2, width // 5 : width * 3 // 5]
    assert difference(developed(path, Recipe(crop=(0.2, 0, 0.4, 0.5))), corner) < LIKE


def test_nonsense_in_another_exif_field_does_no_harm(path):
    entries = [(271, 2, 5000, 90000), (274, 3, 1, 6), (282, 99, 1, 0), (34665, 4, 1, 2**31)]
    table = b"".join(struct.pack("<HHII", *entry) for entry in entries)
    save(path, PICTURE, exif=b"Exif\0\0II*\0\x08\0\0\0\x04\0" + table + bytes(4), quality=95)
    assert difference(developed(path), np.rot90(PICTURE, -1)) < LIKE


def test_a_tiffs_own_exif_fills_the_film_tags(path):
    comment = b"ASCII\0\0\0-Film Make: Ilford\n-Film Type: HP5 Plus\n"
    save(path, PICTURE, format="TIFF", tiffinfo={270: "Harbour at dusk", 34665: {37510: comment}})
    tags = examine(path).tags
    assert (tags.film, tags.description) == ("Ilford HP5 Plus", "Harbour at dusk")


def test_16_bits_last_until_the_picture_is_developed(path):
    ramp = np.tile(np.linspace(0, 1, 256)[:, None], (64, 1, 3))
    write_tiff(path, deep(0.5 - 0.1 * ramp))  # 26 steps of 8 bits
    rendition = opened(render([Layer(path, Recipe(Kind.BW_NEGATIVE))]).files["large"])
    assert len(np.unique(rendition[32, :, 1])) > 70


def test_a_raw_negative_is_read_from_a_dng(path):
    sensor = np.kron(expose(PICTURE, Setup(**BORDERLESS)), np.ones((2, 2, 1)))
    mosaic = np.choose(np.tile([[0, 1], [1, 2]], (100, 150)), sensor.transpose(2, 0, 1))
    dng = {262: [32803], 33421: [2, 2], 33422: bytes([0, 1, 1, 2]), 50706: bytes([1, 4, 0, 0]), 274: [6]}
    write_tiff(path, deep(mosaic), tags=dng | {50728: [1, 1, 1]})
    found = examine(path)
    assert (found.format, found.width, found.height) == ("raw", 200, 300)
    assert compare(opened(develop_jpeg(path, Kind.COLOUR_NEGATIVE, 150).jpeg), np.rot90(PICTURE, -1))[0] > 0.95


def flat_tiff(path, width, height):
    """A huge grey picture in a small file."""
    fields, _ = page(np.zeros((1, 1), np.uint8), deflate=True, tags={256: [width], 257: [height], 278: [100]})
    return write_pages(path, [(fields, [zlib.compress(b"\x80" * width * 100)] * (height // 100))])


def test_a_flatbed_scan_of_366_megapixels(path):
    result = develop_jpeg(flat_tiff(path, 21400, 17100), None, 500)
    assert (result.width, result.height) == (500, 400)
    assert opened(result.jpeg).mean() == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("deflate", [False, True])
def test_a_tiff_with_60_megabytes_of_editor_data(path, deflate):
    write_tiff(path, deep(PICTURE), deflate=deflate, tags={37724: bytes(60_000_000)})
    assert difference(developed(path), PICTURE) < LIKE


def test_too_many_pixels_are_refused_from_the_header(path):
    with pytest.raises(UnreadableScan, match=r"30000 × 20000.*500 megapixels"):
        examine(flat_tiff(path, 30000, 20000))


def test_too_many_bytes_are_refused(path):
    with save(path, PICTURE).open("ab") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(UnreadableScan, match="1 GB"):
        examine(path)


@pytest.mark.parametrize(("tags", "cause"), [({258: [24] * 3}, "24 bits"), ({259: [34712]}, "compression")])
def test_an_unusual_tiff_is_refused_with_its_cause(path, tags, cause):
    with pytest.raises(UnreadableScan, match=cause):
        examine(write_tiff(path, deep(PICTURE), tags=tags))


def test_a_missing_file_is_refused(path):
    with pytest.raises(UnreadableScan, match="no such file"):
        examine(path)


def encoded(format):
    if format == "heic":
        pillow_heif.from_bytes("RGB;16", (150, 100), deep(PICTURE).tobytes()).save(data := io.BytesIO())
        return data.getvalue()
    if format in ("BMP", "JPEG2000"):
        return save(io.BytesIO(), PICTURE, format=format).getvalue()
    if format == "tiff with its directory first":
        return save(io.BytesIO(), PICTURE, format="TIFF").getvalue()
    return vips().write_to_buffer(format)


FORMATS = [
    ".jpg",
    ".png",
    ".webp",
    ".avif[effort=0]",
    ".tif",
    ".tif[compression=lzw]",
    "heic",
    "BMP",
    "JPEG2000",
    "tiff with its directory first",
]


@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_off_file_is_refused_and_the_next_is_unharmed(path, format, share):
    data = encoded(format)
    path.write_bytes(data[: max(32, round(len(data) * share))])
    with pytest.raises(UnreadableScan, match="cut off") as refusal:
        examine(path)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
    path.write_bytes(data)
    assert examine(path).width == 150


@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_file_is_developed_or_refused_and_never_raises_anything_else(path, format):
    random, data = np.random.default_rng(1), np.frombuffer(encoded(format), np.uint8)
    headers = np.r_[4:300, len(data) - 300 : len(data)]
    for _ in range(25):
        damaged = data.copy()
        damaged[random.choice(headers, 4)] = random.integers(0, 256, 4)
        path.write_bytes(damaged.tobytes())
        try:
            assert opened(develop_jpeg(path, None, 64).jpeg).size
        except UnreadableScan:
            continue


@pytest.mark.parametrize("factor", [1, 2, 3, 7])
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_shrinking_takes_the_exact_mean_of_each_block(factor, channels):
    samples = np.random.default_rng(factor).integers(0, 65536, (45, 7001, channels), np.uint16)
    height, width = 45 // factor, 7001 // factor
    blocks = samples[: height * factor, : width * factor].reshape(height, factor, width, factor, channels)
    assert np.abs(average_blocks(samples, factor) - blocks.mean(axis=(1, 3))).max() <= 0.5
