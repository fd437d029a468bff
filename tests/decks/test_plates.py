import io
from datetime import timedelta
from zipfile import ZipFile

import pikepdf
import pytest
from django.core.files.storage import default_storage
from django.db.models import F
from django.utils import timezone

from decks import exporting, plates
from decks.actions.takedowns import take_down
from decks.models import Edition, Plate
from photocracy.backup.writing import write_backup
from photocracy.deleting import delete_deck
from runtime import files, jobs
from runtime.models import Job
from tests.factories import make_edition

pytestmark = pytest.mark.django_db


@pytest.fixture
def edition():
    return make_edition(2)


@pytest.fixture
def export(edition, tmp_path, monkeypatch):
    """Gives the file, and the number of cards whose originals were fetched."""
    fetched, negatives_of = [], exporting.negatives_of
    monkeypatch.setattr(exporting, "negatives_of", lambda layers: fetched.append(layers) or negatives_of(layers))
    monkeypatch.setattr(plates, "SPARE_ROOM", 0)

    def export(format="proof", size="poker", progress=lambda done, total: None):
        fetched.clear()
        exporting.write_export(Edition.objects.get(pk=edition.pk), format, {"size": size}, tmp_path / "out", progress)
        return (tmp_path / "out").read_bytes(), len(fetched)

    return export


def stored():
    return set(files.walk(Plate.FOLDER))


def streams(content):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        return [each.read_raw_bytes() for each in pdf.objects if isinstance(each, pikepdf.Stream)]


def test_a_second_export_needs_no_original_and_prints_the_same(export):
    (first, developed), (second, again) = export("press"), export("press")
    assert (developed, again) == (2, 0)
    assert streams(first) == streams(second)


def test_formats_share_plates_only_where_the_pixels_are_the_same(export):
    fresh, _ = export("mpc")
    Plate.objects.all().delete()
    assert [export(format)[1] for format in ("gamecrafter", "proof", "press")] == [2, 2, 2]
    reused, developed = export("mpc")
    assert developed == 0
    assert ZipFile(io.BytesIO(reused)).read("faces/001.jpg") == ZipFile(io.BytesIO(fresh)).read("faces/001.jpg")


def test_another_size_crop_or_border_is_developed_afresh(export, edition):
    export()
    assert export(size="tarot")[1] == 2
    edition.cards.filter(number=1).update(framing={"zoom": 2})
    assert export()[1] == 1
    Edition.objects.update(white_border=True)  # which lies under the picture
    assert export()[1] == 0
    Edition.objects.update(full_bleed=True)
    assert export()[1] == 2


def test_an_export_that_is_cut_short_keeps_what_it_has_done(export):
    def stop(done, total):
        if done:
            raise SystemExit

    with pytest.raises(SystemExit):
        export(progress=stop)
    assert export()[1] == 1


def test_a_plate_that_is_missing_or_cut_off_is_made_again(export):
    whole, _ = export()
    missing, cut_off = Plate.objects.all()
    default_storage.delete(missing.file)
    files.write(cut_off.file, files.read(cut_off.file)[:-100])
    again, developed = export()
    assert (developed, streams(again), export()[1]) == (2, streams(whole), 0)


def test_a_takedown_removes_the_picture_s_plates_even_in_mid_export(export, edition):
    first, second = edition.cards.all()
    export()
    take_down(first)
    jobs.run_all()
    assert stored() == {Plate.objects.get(image=second.image_id).file}
    export(size="tarot", progress=lambda done, total: take_down(second))
    assert (stored(), Plate.objects.count()) == (set(), 0)


def test_deleting_the_deck_removes_its_plates(export, edition):
    export()
    assert len(stored()) == 2
    Edition.objects.update(call=None)
    delete_deck(edition.deck, edition.deck.organisers.get())
    jobs.run_all()
    assert (stored(), Plate.objects.count()) == (set(), 0)


def test_plates_go_unasked_a_week_after_their_last_use_and_so_does_litter(export):
    export()
    export(size="tarot")
    Plate.objects.update(used_at=F("used_at") - timedelta(days=7))
    export()
    assert len(stored()) == 2
    files.write(f"{Plate.FOLDER}/of-no-row", b"left by a kill")
    Plate.objects.update(used_at=F("used_at") - timedelta(days=7))
    Job.objects.update(due_at=timezone.now())
    jobs.run_all()
    assert (stored(), Job.objects.count()) == (set(), 0)


def test_the_longest_unused_plates_make_way(export, monkeypatch):
    export(size="tarot")
    older = stored()
    monkeypatch.setattr(plates, "MOST_BYTES", sum(map(default_storage.size, older)))
    export()
    assert len(stored() - older) == 2
    assert sum(map(default_storage.size, stored())) <= plates.MOST_BYTES


def test_an_export_succeeds_where_nothing_can_be_kept(export, monkeypatch):
    def fail(name, path):
        raise OSError("No space left on device")

    monkeypatch.setattr(plates, "SPARE_ROOM", 2**60)
    assert (export()[0][:4], stored()) == (b"%PDF", set())
    monkeypatch.setattr(plates, "SPARE_ROOM", 0)
    monkeypatch.setattr(files, "store_finished", fail)
    assert (export()[0][:4], stored()) == (b"%PDF", set())


@pytest.mark.django_db(transaction=True)
def test_a_backup_leaves_plates_out(export, tmp_path):
    export()
    write_backup(tmp_path / "site.zip")
    assert len(stored()) == 2
    assert {name for name in ZipFile(tmp_path / "site.zip").namelist() if name.startswith("files/")} == {
        f"files/{name}" for name in set(files.walk()) - stored()
    }
