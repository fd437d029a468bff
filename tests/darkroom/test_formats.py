import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from darkroom.errors import UnreadableScan
from darkroom.formats import sniff


def container(major, *compatible):
    return (16 + 4 * len(compatible)).to_bytes(4) + b"ftyp" + major + bytes(4) + b"".join(compatible)


@pytest.mark.parametrize(
    ("head", "name"),
    [
        (b"\xff\xd8\xff\xe1", "jpeg"),
        (b"\x89PNG\r\n\x1a\n", "png"),
        (b"RIFF\n\0\0\0WEBPVP8 ", "webp"),
        (b"MM\0*\0\0\0\x08", "tiff"),
        (b"II+\0\x08\0\0\0", "tiff"),
        (container(b"mif1", b"avif"), "avif"),
        (container(b"heic", b"mif1"), "heic"),
        (container(b"crx ", b"isom"), "raw"),
        (b"II*\0\x10\0\0\0CR\x02\0", "raw"),
        (b"FUJIFILMCCD-RAW 0201", "raw"),
    ],
)
def test_formats_are_named_by_their_first_bytes(head, name):
    assert sniff(head) == name


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\xff\x0a\x30", "JPEG XL"),
        (b"\0\0\0\x0cJXL \r\n\x87\n", "JPEG XL"),
        (b'<?xml version="1.0"?>\n<!-- a drawing -->\n<svg>', "SVG"),
        (b"8BPS\0\x01", "Photoshop"),
        (container(b"qt  "), "video"),
        (b"PK\x03\x04", "archive"),
        (b"<!DOCTYPE html><html><svg>", "not a picture"),
        (b"film,price\n", "not a picture"),
    ],
)
def test_other_files_are_refused_with_the_cause_and_what_to_do(head, cause):
    with pytest.raises(UnreadableScan, match=f"(?s){cause}.*[Uu]pload"):
        sniff(head)


@settings(derandomize=True)
@given(st.binary(max_size=64))
def test_any_bytes_are_named_or_refused(head):
    try:
        outcome = sniff(head)
    except UnreadableScan:
        outcome = "refused"
    assert outcome in {"refused", "jpeg", "png", "tiff", "webp", "avif", "heic", "bmp", "jpeg2000", "raw"}


def test_the_web_process_can_use_formats_and_recipes_without_loading_a_decoder():
    script = "import sys, darkroom.formats, darkroom.recipe; print({'pyvips', 'numpy', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
