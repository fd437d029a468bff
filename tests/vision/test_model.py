import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

from tests import programs
from tests.servers import ROOT
from tests.vision.pictures import drawn
from vision import entry_points, vectors, vocabulary

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def pictures():
    return entry_points.describe_pictures(programs.model(), [*map(drawn, REFERENCE["pictures"]), b"no picture"])


@pytest.fixture(scope="module")
def phrases():
    return entry_points.describe_phrases(programs.model(), list(REFERENCE["phrases"]))


def test_vectors_are_those_of_transformers(pictures, phrases):
    assert pictures[:3, ::24] == pytest.approx(np.array(list(REFERENCE["pictures"].values())), abs=1e-4)
    assert phrases[:, ::24] == pytest.approx(np.array(list(REFERENCE["phrases"].values())), abs=1e-4)


def test_english_german_and_japanese_find_their_pictures_in_stored_vectors(pictures, phrases):
    stored = vectors.unpack([vectors.pack(picture) for picture in pictures])
    assert (phrases[:3] @ stored.T).argmax(axis=1).tolist() == [0, 1, 2]
    assert phrases @ stored.T == pytest.approx(phrases @ pictures.T, abs=1e-4)


def test_pictures_get_subject_words_and_a_broken_file_gets_none(pictures):
    _disc, moon, chessboard, broken = ([term.word for term in terms] for terms in vocabulary.subjects_of(pictures))
    assert ("night" in moon, chessboard[0], broken) == (True, "pattern", [])
    assert [mood is None for mood in vocabulary.moods_of(pictures)] == [False, False, False, True]


def test_no_weights_stay_in_memory(pictures, phrases):
    if sys.platform != "linux":
        pytest.skip("only Linux lists a process's mapped files")
    assert not [each for each in psutil.Process().memory_maps() if each.path.endswith(".safetensors")]


def test_the_kept_vocabulary_is_whole_and_is_the_models(tmp_path):
    for file in programs.model().iterdir():  # as in the hub's own cache
        (tmp_path / file.name).symlink_to(file)
    terms = [*vocabulary.SUBJECTS, *vocabulary.MOODS]
    assert len(vocabulary.BY_WORD) == len(terms)
    fresh = entry_points.describe_phrases(tmp_path, [terms[-1].phrase])
    assert vocabulary.vectors_of(terms)[-1:] == pytest.approx(fresh, abs=1e-3)


def test_the_site_imports_no_runtime_and_has_turned_its_telemetry_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    script = (
        "import os, sys, photocracy.asgi, photocracy.urls;"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], {'onnx', 'onnxruntime', 'sentencepiece'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout == "1 set()\n"
