import io
import threading
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from photocracy.backup.writing import write_backup
from runtime import jobs
from runtime.models import Job
from subjects import describing, fetching, seeing
from tests.factories import make_call, make_member, make_pictures, make_user
from tests.vision.hub import CONTENTS, FILES, running_hub
from vision import model_files


@pytest.fixture
def hub(monkeypatch, settings, tmp_path):
    """It has a model of 3 MB, and the site has none yet."""
    with running_hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setattr(model_files, "FILES", FILES)
        settings.MODEL_FOLDER = tmp_path / "model"
        yield hub


@pytest.fixture
def owner(client_of):
    return client_of(make_user(is_owner=True))


def test_nothing_is_fetched_until_the_owner_clicks_and_then_once(hub, owner):
    make_pictures(make_member(make_call()), 2)
    assert "search pictures by words" in owner.get(reverse("owner:model")).text
    describing.describe_if_behind()
    jobs.run_all()
    assert not hub.asked

    owner.post(reverse("owner:model"))
    assert "<progress" in owner.post(reverse("owner:model"), follow=True).text
    assert Job.objects.get().task == "subjects.fetch_model"
    jobs.run_next("quick")
    assert hub.asked == [("pieces", 0), ("weights", 0)]
    assert "0 of 2 pictures are described" in owner.post(reverse("owner:model"), follow=True).text
    assert Job.objects.get().task == "subjects.describe"


def test_the_owner_is_told_why_it_failed_and_can_go_on(hub, owner):
    hub.cut_at = 2_500_000
    owner.post(reverse("owner:model"))
    jobs.run_all()
    page = owner.get(reverse("owner:model")).text
    assert "2 of 813 MB" in page
    assert "The download was cut off. The site tries again" in page
    while Job.objects.filter(failed_at=None).update(due_at=timezone.now()):
        jobs.run_all()
    assert "Try again" in owner.get(reverse("owner:model")).text

    hub.cut_at = None
    owner.post(reverse("owner:model"))
    jobs.run_all()
    assert hub.asked[-1] == ("weights", 2_500_000)
    assert seeing.has_model()
    assert not Job.objects.exists()


def test_a_long_download_is_several_jobs_so_that_the_site_can_stop(hub, owner, monkeypatch):
    owner.post(reverse("owner:model"))
    first = Job.objects.get()
    with monkeypatch.context() as patch:
        patch.setattr(fetching, "STINT_SECONDS", 0)
        jobs.run_next("quick")
    assert Job.objects.exclude(pk=first.pk).get().attempts == 0
    jobs.run_all()
    assert seeing.has_model()


def test_the_offer_for_a_landing_page_goes_once_the_model_is_there(hub, db):
    offer = Template("{% load model_panel %}{% model_panel until_here=True %}")
    assert "Fetch the model" in offer.render(Context())
    fetching.fetch_model.run()
    assert not offer.render(Context()).strip()


def test_the_command_fetches_and_explains_a_failure(hub, settings):
    hub.cut_at = 2_500_000
    with pytest.raises(CommandError, match=r"cut off\. Run this again"):
        call_command("fetch_model", stderr=io.StringIO())
    hub.cut_at = None
    call_command("fetch_model", stdout=(printed := io.StringIO()), stderr=io.StringIO())
    assert str(settings.MODEL_FOLDER) in printed.getvalue()
    assert (settings.MODEL_FOLDER / "weights").read_bytes() == CONTENTS["weights"]


@pytest.mark.services
def test_other_machines_follow_once_one_has_fetched_it(hub, db, monkeypatch):
    monkeypatch.setattr(fetching, "FOLLOW_SECONDS", 0.01)
    earlier = set(threading.enumerate())
    fetching.follow_other_machines()
    [follower] = [thread for thread in set(threading.enumerate()) - earlier if thread.name == "model"]
    follower.join(0.2)
    assert not hub.asked
    fetching.tell_other_machines()
    follower.join(120)
    assert seeing.has_model()


def test_a_backup_leaves_the_model_out(transactional_db, model, tmp_path):
    write_backup(tmp_path / "site.zip")
    assert not [name for name in ZipFile(tmp_path / "site.zip").namelist() if "model" in name]


def test_the_owners_page_follows_the_download(page_of, request):
    fetching.fetch_model.schedule(timezone.now() + timedelta(days=1))  # as if a worker were at it
    page = page_of(make_user(is_owner=True))
    page.goto(reverse("owner:model"))
    expect(page.get_by_role("progressbar", name="Fetching the model")).to_be_visible()
    request.getfixturevalue("model")
    expect(page.get_by_role("heading", name="The site sees what pictures show")).to_be_visible()
