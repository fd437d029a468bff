"""From an upload's chunks to its frames' renditions, reading the file once."""

import errno
import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from django.core.files.storage import default_storage
from PIL import Image

from darkroom import new_scans
from darkroom.reading import scan as reading
from darkroom.recipe import Kind, Recipe
from images import developing, editing, readings, uploads
from images.models import Layer, Upload
from runtime import files
from tests.darkroom.files import deep, opened, page, save, write_pages
from tests.darkroom.simulation import Setup, compare, scan_negative, scene
from tests.factories import make_user

pytestmark = pytest.mark.django_db

PICTURE = scene(1)


@pytest.fixture
def owner(settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "files"
    monkeypatch.setattr(Upload, "CHUNK_BYTES", 50_000)
    monkeypatch.setattr(readings, "SPARE_ROOM", 0)
    return make_user()


@pytest.fixture
def decodings(monkeypatch):
    """Counted in this process."""
    counted, choose_space = [], reading.choose_space
    monkeypatch.setattr(developing, "isolated", lambda function, *arguments: function(*arguments))
    monkeypatch.setattr(reading, "choose_space", lambda *about: counted.append(about) or choose_space(*about))
    return counted


@pytest.fixture
def negative(tmp_path):
    scan_negative(small := tmp_path / "negative.png", [PICTURE], Setup(tilt=1))
    Image.open(small).save(path := tmp_path / "negative.tif", compression="tiff_lzw")
    return path


def received(owner, path):
    content = path.read_bytes()
    upload = Upload(owner=owner, file_name=path.name, size=len(content))
    for offset in range(0, len(content), Upload.CHUNK_BYTES):
        files.write(upload.chunk(offset), content[offset : offset + Upload.CHUNK_BYTES])
    return upload


def taken_in(owner, path, **options):
    with uploads.as_scan(received(owner, path)) as (scan, whole):
        survey, layers = developing.survey_and_develop(scan, whole, **options)
    developing.record(layers)
    return survey, layers


@pytest.mark.parametrize("can_link", [True, False])
def test_a_scan_is_stored_byte_for_byte_and_privately(owner, negative, monkeypatch, can_link):
    def refuse(*paths):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    if not can_link:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    with uploads.as_scan(received(owner, negative)) as (scan, whole):
        stored = Path(default_storage.path(scan.original))
        assert stored.samefile(whole) == can_link
    assert stored.read_bytes() == negative.read_bytes()
    assert scan.sha256 == hashlib.sha256(negative.read_bytes()).hexdigest()
    assert stored.stat().st_mode & 0o777 == 0o600


def test_a_positive_and_a_negative_are_each_decoded_once(owner, negative, tmp_path, decodings):
    for path, kind in ((save(tmp_path / "slide.png", PICTURE), Kind.POSITIVE), (negative, Kind.COLOUR_NEGATIVE)):
        decodings.clear()
        survey, [layer] = taken_in(owner, path)
        assert (len(decodings), survey.recipe.kind, layer.read_recipe()) == (1, kind, survey.recipe)
        assert compare(opened(files.read(layer.image.file("large"))), PICTURE)[0] > 0.9
        assert not readings.of(layer.scan_id)


def test_a_frame_gets_its_rolls_balance_without_being_decoded_again(owner, negative, decodings):
    survey, [layer] = taken_in(owner, negative, on_a_roll=True)
    kept, again = readings.of(layer.scan_id), editing.with_recipe(layer.image, owner, survey.recipe)
    recipe = replace(survey.recipe, balance=replace(survey.recipe.balance, gain=3))
    again.layers.update(recipe=recipe.to_json())
    developing.develop(again)
    assert (len(decodings), kept.exists()) == (1, False)
    large = files.read(again.file("large"))
    assert large == new_scans.develop_again(negative, recipe, kept).files["large"]
    assert opened(large).mean() > opened(files.read(layer.image.file("large"))).mean() + 0.02


def test_a_kept_reading_goes_in_time_and_is_not_made_on_a_full_disk(owner, negative, monkeypatch):
    _, [layer] = taken_in(owner, negative, on_a_roll=True)
    kept, (_, timer) = readings.of(layer.scan_id), readings._kept[layer.scan_id]
    assert kept.exists()
    timer.function(*timer.args)
    assert not kept.parent.exists()
    monkeypatch.setattr(readings, "SPARE_ROOM", 2**60)
    assert not readings.of(taken_in(owner, negative, on_a_roll=True)[1][0].scan_id)


def test_a_scan_that_was_stored_with_the_old_reading_keeps_it_in_the_editor(owner, tmp_path):
    thumbnail = page((PICTURE[::5, ::5] * 255).astype(np.uint8), tags={254: [1]})
    _, [layer] = taken_in(owner, write_pages(tmp_path / "scan.nef", [thumbnail], children=[page(deep(PICTURE))]))
    assert layer.image.width == 450
    Layer.objects.update(recipe={"version": 1})
    assert developing.automatic_recipe(layer.scan, Recipe()).old_reading
    with developing.proof_of(layer.scan) as proof:
        assert reading.open_scan(proof).size.width == 90
