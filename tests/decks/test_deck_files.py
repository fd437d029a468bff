"""Reading folders, ZIPs and manifests. No picture is decoded here."""

import io
import json
import os
import struct
import unicodedata
import zipfile
import zlib

import pytest
from PIL import ExifTags, Image

from decks.deck_files import zips
from decks.deck_files.anonymous import anonymous_jpeg, strip_tags
from decks.deck_files.contents import BadDeckFiles, CardEntry, Contents, DesignEntry, FilmEntry
from decks.deck_files.manifest import read_manifest, write_manifest
from decks.deck_files.opening import open_deck_files
from decks.printing.deck import Framing, Negative, Size
from tests.decks.deck_files import as_folder, deck_files, zipped
from tests.factories import image_bytes
from tests.shared_data import shared


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pytest.fixture
def read(tmp_path, scratch):
    def open_source(source):
        if isinstance(source, bytes):
            source = as_folder({"deck.zip": source}, tmp_path) / "deck.zip"
        return open_deck_files(source, scratch, None, lambda done, total: None)

    return open_source


def test_a_folder_gives_cards_films_and_prices(read, tmp_path):
    unpacked = read(as_folder(deck_files(2), tmp_path / "deck"))
    assert unpacked.contents.cards[0] == CardEntry("frame-1.jpg", ("Ilford HP5 Plus",), "Zoë Test", licence="CC0 1.0")
    prices = {film.name: film.price for film in unpacked.contents.films}
    assert (prices, unpacked.contents.currency) == ({"Ilford HP5 Plus": 950, "Kodak Gold 200": 1100}, "EUR")


def test_clutter_a_wrapping_folder_and_letter_case_do_no_harm(read):
    files = deck_files()
    untidy = {f"Our deck/{name.upper()}": content for name, content in files.items()}
    untidy |= {f"__MACOSX/Our deck/._{name}": b"\0\5" for name in files} | {
        "Our deck/.DS_Store": b"x",
        "Our deck/": b"",
    }
    clean, unpacked = read(zipped(files)), read(zipped(untidy))
    assert (unpacked.contents, unpacked.missing, unpacked.unlisted) == (clean.contents, {}, [])
    assert unpacked.paths["frame-2.jpg"].read_bytes() == files["frame-2.jpg"]


def test_a_table_as_a_european_spreadsheet_saves_it(read):
    files = deck_files()
    table = "Our deck\r\n\r\n" + files["cards.csv"].decode().replace(",", ";").replace("file", "File name") + ";;;\r\n"
    assert read(zipped(files | {"cards.csv": table.encode("utf-8-sig")})).contents == read(zipped(files)).contents


@pytest.mark.parametrize("typed", ["Café.JPG", "café", "scans/café.jpg", "C:\\Users\\me\\scans\\café.jpg"])
def test_a_picture_is_found_as_people_name_it(read, typed):
    on_a_mac = unicodedata.normalize("NFD", "scans/café.jpg")
    unpacked = read(zipped({on_a_mac: b"picture", "cards.csv": f"file,film\n{typed},HP5".encode()}))
    assert unpacked.paths[typed].read_bytes() == b"picture"


def test_missing_ambiguous_and_unlisted_pictures_are_named(read):
    table = b"file,film\n1.jpg,HP5\ngone.jpg,HP5\na/2.jpg,HP5"
    unpacked = read(zipped(dict.fromkeys(["a/1.jpg", "b/1.jpg", "a/2.jpg", "b/2.jpg"], b"") | {"cards.csv": table}))
    assert unpacked.missing == {"1.jpg": "It could be “a/1.jpg” or “b/1.jpg”.", "gone.jpg": "There is no such file."}
    assert unpacked.unlisted == ["a/1.jpg", "b/1.jpg", "b/2.jpg"]


def test_combined_films(read):
    unpacked = read(zipped({"a.jpg": b"", "cards.csv": b"file,film\na.jpg,HP5+ + Portra 400"}))
    assert unpacked.contents.cards[0].films == ("Ilford HP5 Plus", "Kodak Portra 400")


def test_without_a_table_every_picture_is_a_card(read):
    unpacked = read(zipped(dict.fromkeys(["10.jpg", "9.TIF", "notes.txt"], b"")))
    assert [card.file for card in unpacked.contents.cards] == ["9.TIF", "10.jpg"]
    assert unpacked.unlisted == ["notes.txt"]


class LegacyEntry(zipfile.ZipInfo):
    """As Windows writes a name: in its code page, without saying which."""

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode("cp437"), self.flag_bits


def legacy_zip(names, encoding, with_field=False, table=True):
    files = {"cards.csv": "file,film\n" + "".join(f"{name},HP5\n" for name in names)} if table else {}
    for name in names:
        entry = LegacyEntry(name.encode(encoding).decode("cp437"))
        if with_field:
            field = struct.pack("<BI", 1, zlib.crc32(name.encode(encoding))) + name.encode()
            entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
        files[entry] = name
    return zipped(files)


LEGACY_NAMES = {
    "cp932": ["ソ.jpg", "表.jpg", "能.jpg", "写真.jpg"],
    "cp850": ["Søren.jpg"],
    "cp852": ["Dvořák.jpg"],
    "cp866": ["Осень.jpg"],
}


@pytest.mark.parametrize(("encoding", "names"), LEGACY_NAMES.items())
def test_legacy_names_are_found_by_their_unicode_field_or_the_cause_is_named(read, encoding, names):
    unpacked = read(legacy_zip(names, encoding, with_field=True))
    assert {name: path.read_text("utf-8") for name, path in unpacked.paths.items()} == {name: name for name in names}
    unpacked = read(legacy_zip(names, encoding))
    assert ["not saved as Unicode" in unpacked.missing[name] for name in names] == [True] * len(names)
    assert len(unpacked.unlisted) == len(names)


@pytest.mark.parametrize(("encoding", "names"), LEGACY_NAMES.items())
def test_without_a_table_no_legacy_name_is_passed_over(read, tmp_path, encoding, names):
    folder = as_folder({os.fsdecode(name.encode(encoding)): name.encode() for name in names}, tmp_path / "deck")
    for source in (legacy_zip(names, encoding, table=False), folder):
        assert sorted(path.read_text("utf-8") for path in read(source).paths.values()) == sorted(names)


def test_a_western_name_is_found_in_the_zip_formats_own_code_page(read):
    assert list(read(legacy_zip(["Müller.jpg"], "cp850")).paths) == ["Müller.jpg"]


def test_a_unicode_field_that_is_left_from_another_name_is_ignored(read):
    renamed = legacy_zip(["Søren.jpg"], "cp850", with_field=True, table=False).replace(b"S\x9bren", b"Soren")
    assert list(read(renamed).paths) == ["Soren.jpg"]


def test_two_files_of_one_name_are_refused(read):
    with pytest.raises(BadDeckFiles, match=r"two different files named “a/1\.jpg”"):
        read(zipped({"a/1.jpg": b"one", "a\\1.jpg": b"other"}))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"cards.csv": b"file,film\nframe-1.jpg,HP5\nFRAME-1.jpg,HP5"}, "listed twice"),
        ({"cards.csv": b"file,film\n,HP5"}, "cards.csv: Row 2 names no file"),
        ({"cards.csv": b"file,camera\nframe-1.jpg,F3"}, "cards.csv: No column is headed “film”"),
        ({"cards.csv": b"file,film,title\nframe-1.jpg,HP5," + b"x" * 121}, "Row 2 has a title of 121"),
        ({"cards.csv": "file,film,by\nframe-1.jpg,HP5,Dvořák".encode("cp1250")}, "Row 2: .* not saved as Unicode"),
        ({"cards.csv": "file,film,by\nframe-1.jpg,HP5,Doğan".encode("cp1254")}, "Row 2: .* not saved as Unicode"),
        ({"prices.csv": "film,price\nŘež 100,9".encode("cp1250")}, "prices.csv: Row 2: .* not saved as Unicode"),
        ({"prices.csv": b"film,price\nHP5,cheap"}, "prices.csv: Row 2"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(read, files, cause):
    with pytest.raises(BadDeckFiles, match=cause):
        read(zipped(deck_files() | files))


@pytest.mark.parametrize("name", ["../up.jpg", "deck/../../up.jpg", "/root.jpg", "C:/up.jpg", "..\\up.jpg"])
def test_a_zip_that_names_a_path_outside_itself_is_refused(read, scratch, name):
    with pytest.raises(BadDeckFiles, match="path outside itself"):
        read(zipped(deck_files() | {name: b"x"}))
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("kept", [0, 2, 100, -30, -1])
def test_a_zip_that_is_cut_off_is_refused(read, kept):
    with pytest.raises(BadDeckFiles, match="cut off"):
        read(zipped(deck_files())[:kept])


def test_a_zip_that_swells_is_refused_before_it_is_unpacked(read, scratch, monkeypatch):
    monkeypatch.setattr(zips, "SWELLING_ALLOWED_ANYWAY", 2**20)
    with pytest.raises(BadDeckFiles, match="too large when unpacked"):
        read(zipped({"blank.tif": bytes(4 * 2**20)}))
    assert not list(scratch.iterdir())


def test_a_zip_that_understates_a_size_is_refused(read):
    packed = zipped({"blank.tif": bytes(2**20)}).replace(struct.pack("<I", 2**20), struct.pack("<I", 10))
    with pytest.raises(BadDeckFiles, match="damaged"):
        read(packed)


def test_a_zip_of_an_unusual_method_is_refused(read):
    with pytest.raises(BadDeckFiles, match="unusual method"):
        read(zipped(deck_files(), zipfile.ZIP_BZIP2))


def test_the_real_photographs_are_all_found(read):
    unpacked = read(shared("data/photos"))
    assert (len(unpacked.paths), unpacked.missing, unpacked.unlisted) == (254, {}, [])
    assert all(film.price for film in unpacked.contents.films)


CONTENTS = Contents(
    cards=(CardEntry("pictures/0001.jpg", ("Свема 64",), "Ζωή", "<b>", "One\nTwo", "CC0", Framing(0.2, 0.5, 2)),),
    films=(FilmEntry("Свема 64", "Свема", 950),),
    currency="EUR",
    title="Night work",
    design=DesignEntry(Size.TAROT, full_bleed=True),
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_manifest_reads_back_however_an_editor_saved_it(encoding):
    assert read_manifest(write_manifest(CONTENTS, 1).decode().replace("\n", "\r\n").encode(encoding)) == CONTENTS


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2, and this site reads up to 1"),
        ({"format": "other"}, "not that of a Photocracy deck"),
        ({"cards": {}}, "cards must be a list"),
        ({"cards": [{"file": "a.jpg", "films": ["Other"]}]}, r"cards\[0\].films has 'Other'"),
        ({"cards": [{"file": "a.jpg", "framing": {"zoom": 99}}]}, r"cards\[0\].framing"),
        ({"films": [{"name": "HP5", "price": 9.5}]}, r"films\[0\].price"),
        ({"design": {"size": "huge"}}, "design.size must be one of"),
        ({"title": 7}, "title must be text"),
    ],
)
def test_a_bad_manifest_is_refused_with_its_place(change, cause):
    with pytest.raises(BadDeckFiles, match=cause):
        read_manifest(json.dumps(json.loads(write_manifest(CONTENTS, 1)) | change).encode())


def tagged(format="JPEG", orientation=1, **options):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist], exif[ExifTags.Base.Orientation] = "Secret name", orientation
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Secret place"}
    saved = io.BytesIO()
    Image.open(io.BytesIO(image_bytes(1))).save(saved, format, exif=exif, **options)
    return saved.getvalue()


@pytest.mark.parametrize("progressive", [False, True])
def test_tags_go_and_pixels_stay(progressive):
    original = tagged(progressive=progressive, comment="Secret words", xmp=b"<Secret/>") + tagged()
    stripped = strip_tags(original)
    assert b"Secret" not in stripped
    assert Image.open(io.BytesIO(stripped)).tobytes() == Image.open(io.BytesIO(original)).tobytes()


@pytest.mark.parametrize(("format", "orientation", "size"), [("JPEG", 6, (64, 96)), ("PNG", 1, (96, 64))])
def test_other_originals_are_developed_once(tmp_path, format, orientation, size):
    as_folder({"original": tagged(format, orientation)}, tmp_path)
    once = anonymous_jpeg([Negative(tmp_path / "original")])
    assert b"Secret" not in once
    assert Image.open(io.BytesIO(once)).size == size
    assert anonymous_jpeg([Negative(as_folder({"once": once}, tmp_path) / "once")]) == once
