"""The site asks its own questions, never the browser's."""

import re

import pytest
from playwright.sync_api import expect

from curation.models import Role
from tests.factories import make_call, make_member
from tests.servers import ROOT

pytestmark = pytest.mark.embedded


def test_no_script_opens_one_of_the_browsers_dialogs():
    for path in (ROOT / "static" / "js").rglob("*.js"):
        source = path.read_text()
        assert not re.search(r"window\.(confirm|prompt)\(|\balert\(", source), path
        if path.name != "dialog.js" and re.search(r"(?<![.\w])confirm\(", source):
            assert re.search(r"(import \{[^}]*|function |const )\bconfirm\b", source), path


def test_only_yes_sends_a_form_even_if_the_page_was_redrawn_meanwhile(page_of):
    call = make_call()
    organiser, member = make_member(call, Role.ORGANISER), make_member(call)
    page = page_of(organiser, says_yes=False)
    page.goto(f"{call.get_absolute_url()}people/")
    remove, question = page.get_by_role("button", name=f"Remove {member}"), page.get_by_role("alertdialog")

    remove.dblclick()
    expect(question).to_contain_text(f"Remove {member}?")
    question.get_by_role("button", name="No").click()
    expect(remove).to_be_focused()
    remove.click()
    page.keyboard.press("Escape")
    expect(question).to_have_count(0)
    page.reload()

    remove.click()
    page.evaluate("document.querySelector('main').innerHTML += ''")
    with page.expect_navigation():
        question.get_by_role("button", name="Yes").click()
    expect(remove).to_have_count(0)
