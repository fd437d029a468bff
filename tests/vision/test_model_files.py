from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.vision.hub import CONTENTS, FILES, running_hub
from vision import model_files
from vision.model_files import FetchFailed


@pytest.fixture
def hub():
    with running_hub() as hub:
        yield hub


@pytest.fixture
def fetch(hub, tmp_path):
    def fetch(spare_bytes=0):
        steps = []
        model_files.fetch(tmp_path, FILES, hub.url, spare_bytes, lambda *step: steps.append(step))
        assert {name: (tmp_path / name).read_bytes() for name in CONTENTS} == CONTENTS
        return steps

    return fetch


def test_it_fetches_once_and_tells_how_far_it_is(fetch, hub):
    steps = fetch()
    assert (len(steps), steps[-1]) == (4, (3_001_000, 3_001_000))
    assert fetch() == []
    assert hub.asked == [("pieces", 0), ("weights", 0)]


@pytest.mark.parametrize(("resumes", "second_start"), [(True, 1_500_000), (False, 0)])
def test_a_cut_off_download_goes_on(fetch, hub, tmp_path, resumes, second_start):
    hub.cut_at, hub.resumes = 1_500_000, resumes
    with pytest.raises(FetchFailed, match="cut off"):
        fetch()
    assert not (tmp_path / "weights").exists()
    hub.cut_at = None
    fetch()
    assert hub.asked[2:] == [("weights", second_start)]


def test_other_weights_are_refused_and_not_built_upon(fetch, hub, tmp_path):
    hub.contents["weights"] = CONTENTS["weights"][::-1]
    with pytest.raises(FetchFailed, match="weights has the wrong checksum"):
        fetch()
    assert not list(tmp_path.glob("weights*"))


def test_a_damaged_file_is_replaced(fetch, hub, tmp_path):
    fetch()
    (tmp_path / "pieces").write_bytes(bytes(1000))
    fetch()
    assert hub.asked[2:] == [("pieces", 0)]


def test_two_fetches_at_once_download_once(fetch, hub):
    with ThreadPoolExecutor() as pool:
        list(pool.map(fetch, [0, 0]))
    assert hub.asked == [("pieces", 0), ("weights", 0)]


def test_a_full_disk_and_a_refusal_are_explained(fetch, hub):
    with pytest.raises(FetchFailed, match="MB more of free disk space"):
        fetch(spare_bytes=10**18)
    assert not hub.asked
    hub.contents.clear()
    with pytest.raises(FetchFailed, match="could not be fetched: Not Found"):
        fetch()


def test_the_address_names_the_revision(monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "https://mirror.example.org/")
    assert model_files.address() == f"https://mirror.example.org/{model_files.NAME}/resolve/{model_files.REVISION}"
