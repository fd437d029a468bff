"""The catalogues are complete, and each reader gets their own."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import translation

from curation import events
from darkroom.formats import sniff
from members.notifications import notify
from runtime import jobs
from runtime.isolation import isolated
from tests import programs
from tests.factories import make_user
from tests.photocracy.test_languages import PACKAGES
from tests.servers import ROOT
from translations import CATALOGUES

LANGUAGES = sorted(code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE)
DOMAINS = ["django", "djangojs"]
FIXED = re.compile(r"%\(\w+\)[\d.]*[a-z]|%[%sd]?|</?[a-z][^>]*>")  # placeholders and tags


def messages(path):
    with path.open("rb") as file:
        return [message for message in (read_po if path.suffix == ".po" else read_mo)(file) if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def key(message):
    context = message.context
    return context.decode() if isinstance(context, bytes) else context, forms(message.id)


def is_broken(source, translated):
    """A singular may do without its number, as English often does. Some strings stand in attributes, unescaped."""
    allowed = [set(FIXED.findall(form)) for form in source]
    found = [set(FIXED.findall(form)) for form in translated]
    adds_a_quote = any('"' in form for form in translated) and '"' not in source[-1]
    return found[-1] != allowed[-1] or found[0] not in allowed or adds_a_quote


def test_what_counts_as_broken():
    assert not is_broken(("One card", "%(count)d cards"), ("Eine Karte", "%(count)d Karten"))
    for translated in ["%(anzahl)d Karten", "Karten", "%(count)d %", '%(count)d "Karten"', "<b>%(count)d</b>"]:
        assert is_broken(("One card", "%(count)d cards"), (translated,))


@pytest.mark.parametrize("domain", DOMAINS)
def test_no_string_is_missing_fuzzy_broken_or_uncompiled(domain, tmp_path):
    if not shutil.which("xgettext"):
        programs.do_without("GNU gettext")
    for folder in [*PACKAGES, "templates", "static"]:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("locale", "__pycache__"))
    (tmp_path / "locale").mkdir()
    extract = [sys.executable, "-I", "-m", "django", "makemessages", "--locale", "de", "--domain", domain]
    subprocess.run(extract, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    wanted = {key(message) for message in messages(tmp_path / f"locale/de/LC_MESSAGES/{domain}.po")}
    assert wanted
    assert {"de", "es", "fr", "ja"} <= set(LANGUAGES)
    for language in LANGUAGES:
        path = CATALOGUES / translation.to_locale(language) / "LC_MESSAGES" / f"{domain}.po"
        done = {key(each): forms(each.string) for each in messages(path) if all(forms(each.string)) and not each.fuzzy}
        assert not wanted - set(done), f"Missing or fuzzy in {path}: run `make messages`, and translate them."
        assert not [text for (_context, source), text in done.items() if is_broken(source, text)]
        compiled = {key(each): forms(each.string) for each in messages(path.with_suffix(".mo"))}
        assert compiled == done, f"{path} has changed: run `make messages`."


def test_a_browsers_language_reaches_pages_and_scripts(db):
    client = Client(headers={"Accept-Language": "de-CH"})
    assert ">Anmelden<" in client.get(reverse("decks:decks")).text
    assert '"Kopiert."' in client.get(reverse("translations")).text


def test_an_isolated_process_refuses_in_the_readers_language():
    with translation.override("ja"), pytest.raises(Exception, match="ファイル"):
        isolated(sniff, b"")


def test_a_members_choice_comes_before_their_browsers(db, client_of):
    user = make_user()
    client, profile = client_of(user), reverse("members:profile")
    fields = {"display_name": "Test reader", "time_zone": "UTC"}
    page = client.post(profile, fields | {"language": "fr"}, follow=True, headers={"Accept-Language": "de"})
    assert (page["Content-Language"], "Votre profil est enregistré." in page.text) == ("fr", True)
    client.post(profile, fields | {"language": ""})
    assert '<html lang="de">' in client.get(profile, headers={"Accept-Language": "de"}).text


def test_a_mail_is_in_the_chosen_language_or_that_of_the_last_sign_in(db, client, mailoutbox, settings):
    settings.SENDS_MAIL = True
    chose, browses = make_user(language="ja", browser_language="de"), make_user()
    browses.set_password("a long test password")
    browses.save()
    sign_in = {"login": browses.email, "password": "a long test password"}
    client.post(reverse("account_login"), sign_in, headers={"Accept-Language": "es-MX"})
    notify([chose, browses], events.YOUR_PICTURE_DISQUALIFIED(call="Spring"), "/")
    jobs.run_all()
    subjects = {mail.to[0]: mail.subject for mail in mailoutbox}
    assert "写真" in subjects[chose.email]
    assert "descalifica" in subjects[browses.email]
