import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from darkroom.roll_logs import BadRollLog, LogEntry, match_log, read_roll_log
from darkroom.tags import FilmTags
from tests.shared_data import shared

LIGHTME = {
    "DocumentName": "Fomapan 100",
    "Description": "Fomapan 100 (120)",
    "ImageNumber": 3,
    "ISO": 100,
    "Make": "Voigtländer",
    "Model": "Perkeo (Voigtländer)",
    "ReelName": "B7",
    "SourceFile": "./3.",
}


def read(document):
    return read_roll_log(json.dumps(document).encode())


def make_roll(*numbers):
    return [LogEntry(FilmTags(film="HP5", frame=str(number))) for number in numbers]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_lightme(encoding):
    tags = FilmTags(film="Fomapan 100", speed=100, gauge="120", roll="B7", frame="3", camera="Voigtländer Perkeo")
    assert read_roll_log(json.dumps([LIGHTME], ensure_ascii=False).encode(encoding)) == [LogEntry(tags)]


def test_crown_and_flint():
    frame = {"DocumentName": "Ektar", "ImageNumber": "1", "ISO": 100.0, "Notes": None, "SourceFile": "C:\\s\\a.tif"}
    assert read([frame]) == [LogEntry(FilmTags(film="Ektar", speed=100, frame="1"), "a.tif")]


def test_exif_notes_gives_the_box_speed_of_a_pushed_roll():
    stock = {"make": "ILFORD", "model": "HP5 PLUS", "iso": 400, "type": "BWNegative"}
    frames = [{"count": 1}, {"count": 2, "note": "Pier"}]
    entries = read({"name": "Oslo", "iso": 1600, "format": "MM35", "filmStock": stock, "frames": frames})
    assert entries[1].tags == FilmTags(
        "ILFORD HP5 PLUS", 400, "35mm", roll="Oslo", frame="2", description="Pier", is_black_and_white=True
    )


@pytest.mark.parametrize(
    ("kind", "is_grey"), [("MotionPictureBWNegative", True), ("MotionPictureColorNegative", False), ("Unknown", None)]
)
def test_exif_notes_motion_picture_films(kind, is_grey):
    [entry] = read({"filmStock": {"model": "Cine", "type": kind}})
    assert entry.tags.is_black_and_white is is_grey


def test_a_roll_without_frames_still_names_its_film():
    entries = read({"filmStock": {"model": "Gold"}, "frames": []})
    assert match_log(entries, ["a.jpg", "b.jpg"]) == [FilmTags(film="Gold")] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"film,price", "not JSON"),
        (b'[{"DocumentName":\n "Gol', "cut off at line 2"),
        (b'{"version": 1}', "no film and no frames"),
        (b"PK\3\4", "ZIP"),
        ('[{"DocumentName": "Dvořák"}]'.encode("cp1250"), "not saved as Unicode"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b" " * 6_000_000, "larger than 5 MB", id="large"),
        pytest.param(json.dumps([LIGHTME] * 2001).encode(), "more than 2,000 frames", id="long"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(BadRollLog, match=cause):
        read_roll_log(data)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8), st.lists, max_leaves=3
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.dictionaries(st.sampled_from([*LIGHTME][1:]), JSON))
def test_a_value_of_the_wrong_type_spoils_nothing_else(changes):
    [tags] = match_log(read([LIGHTME | changes]), ["scan.jpg"])
    assert tags.film == "Fomapan 100"


def test_file_names_decide_whatever_their_case_folder_or_extension():
    entries = [LogEntry(FilmTags(frame="1"), "pier-2.tif"), LogEntry(FilmTags(frame="2"), "pier-1.tif")]
    assert match_log(entries, ["roll/PIER-1.JPG", "other.jpg"]) == [FilmTags(frame="2"), None]


@pytest.mark.parametrize(
    ("numbers", "names", "frames"),
    [
        ([1, 2, 3], ["R0042_003.tif", "R0042_001.tif"], ["3", "1"]),
        ([1, 2, 3], ["roll2-03-2400dpi.tif", "roll2-01-2400dpi.tif"], ["3", "1"]),
        ([1, 2, 3], ["02.tif", "02.jpg"], ["2", "2"]),
        ([1, 3], ["1.jpg", "2.jpg", "3.jpg"], ["1", "", "3"]),
        ([3, 1, 2], ["DSC100.jpg", "DSC98.jpg", "DSC99.jpg"], ["3", "1", "2"]),
        ([0, 1, 2], ["1.jpg", "2.jpg", "3.jpg"], ["0", "1", "2"]),
        ([1, 2, 3], ["roll2-pier.jpg", "roll2-boat.jpg"], ["", ""]),
        ([1, 2, 3, 4], ["img4.jpg", "img5.jpg", "img6.jpg"], ["", "", ""]),
        ([1, 2, 1, 2], ["1.jpg", "2.jpg"], ["", ""]),
    ],
)
def test_frames_by_number_then_by_order_or_not_at_all(numbers, names, frames):
    assert match_log(make_roll(*numbers), names) == [FilmTags(film="HP5", frame=frame) for frame in frames]


def test_an_unpaired_file_gets_only_what_all_frames_share():
    entries = [LogEntry(FilmTags(film=film, camera="M6")) for film in ("HP5", "Gold")]
    assert match_log(entries, ["a.jpg"]) == [FilmTags(camera="M6")]
    assert match_log([], ["a.jpg"]) == [None]


@pytest.mark.parametrize(("name", "film"), [("lightme", "Ilford SFX 200"), ("crownflint-film", "Fujifilm Acros")])
def test_real_logs(name, film):
    entries = read_roll_log(shared(f"data/formats/log-{name}.json").read_bytes())
    assert {entry.tags.film for entry in entries} == {film}
