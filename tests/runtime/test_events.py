import re
from datetime import UTC, datetime
from gettext import NullTranslations

import pytest
from django.urls import reverse

import translations
from curation.actions import people
from curation.models import Role
from images.models import Upload
from photocracy.calls import actions
from photocracy.personal.deleting import delete_account
from runtime import jobs
from runtime.events import EVENTS, word
from runtime.models import Job
from tests.factories import image_bytes, make_call, make_member, make_user
from tests.uploading import upload

pytestmark = pytest.mark.django_db


class Shouting(NullTranslations):
    def gettext(self, message):
        return f"¡{message}!"


def test_each_reader_gets_the_time_in_their_own_zone(client_of, mailoutbox, settings):
    settings.SENDS_MAIL = True
    organiser = make_member(make_call(time_zone="Europe/Berlin"), Role.ORGANISER)
    tokyo = make_member(organiser.call, user=make_user(time_zone="Asia/Tokyo"))
    actions.change_call(organiser, deadline=datetime(2031, 2, 1, 12, tzinfo=UTC))
    jobs.run_all()
    log = reverse("curation:log", args=[organiser.call.slug])
    assert "12:00 UTC" in client_of(organiser).get(log).text
    for text in (
        *(client_of(tokyo).get(url).text for url in (log, reverse("members:notifications"))),
        mailoutbox[0].body,
    ):
        assert "21:00 JST" in text


def test_a_name_goes_from_the_log_with_its_account(client_of):
    organiser = make_member(make_call(), Role.ORGANISER)
    member = make_member(organiser.call, name="Test leaver")
    people.appoint(organiser, member, Role.CURATOR)
    assert organiser.call.log.get().text == "gave Test leaver the role of curator."
    delete_account(member.user)
    assert organiser.call.log.get().text == "gave A former member the role of curator."
    assert "leaver" not in str(organiser.call.log.values().get())


def test_a_refusal_and_a_jobs_error_are_worded_when_they_are_read(client_of, monkeypatch):
    member = make_member(make_call())
    upload(client_of(member), member.call, {"half.jpg": image_bytes(1)[:900]})  # refused in another process
    Job.objects.create(task="unknown", lane="quick")
    jobs.run_all()
    monkeypatch.setattr(translations, "_catalogue", lambda language: Shouting())
    assert Upload.objects.get().reason.startswith("¡The file is damaged")
    assert Job.objects.get(task="unknown").error == "¡This version has no such task.!"


@pytest.mark.parametrize("number", [1, 2])
def test_every_event_can_be_worded_from_the_values_that_it_names(number):
    for kind, event in EVENTS.items():
        source = getattr(event.wording, "_kw", {}).get("plural") or str(event.wording)
        values = dict.fromkeys(re.findall(r"%\((\w+)\)", source), number)
        assert "%" not in word({"kind": kind, "values": values}, {}), kind
