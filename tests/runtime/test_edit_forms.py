import html
import re
from urllib.parse import urlencode

import pytest
from django import forms
from django.http import QueryDict

from runtime.edit_forms import EditForm


class Example(EditForm, forms.Form):
    brief = forms.CharField(widget=forms.Textarea, required=False)
    joining = forms.ChoiceField(choices=[("anyone", "Anyone"), ("invited", "By invitation")])
    is_public = forms.BooleanField(required=False)
    size = forms.IntegerField(required=False)


OPENED = {"brief": "Two\nlines", "joining": "anyone", "is_public": True, "size": 100}
UNTOUCHED = {"brief": "Two\r\nlines", "joining": "anyone", "is_public": "on", "size": "100"}


def shown_by(form):
    return html.unescape(re.search(r'name="shown" value="([^"]*)"', str(form))[1])


def post(page, stored, **typed):
    return Example(QueryDict(urlencode(UNTOUCHED | typed | {"shown": shown_by(page)})), initial=stored)


def test_fields_left_alone_keep_their_newer_values():
    newer = {"brief": "", "joining": "invited", "is_public": False, "size": 100}
    form = post(Example(initial=OPENED), newer, size="120")
    assert form.is_valid()
    assert form.cleaned_data == newer | {"size": 120}


def test_a_field_changed_on_both_sides_is_handed_back_once():
    newer = OPENED | {"brief": "Theirs"}
    form = post(Example(initial=OPENED), newer, brief="Mine")
    assert list(form.errors) == ["brief"]
    assert "“Theirs”" in form.errors["brief"][0]
    assert form["brief"].value() == "Mine"
    again = post(form, newer, brief="Mine")
    assert again.is_valid()
    assert again.cleaned_data["brief"] == "Mine"


def test_the_same_change_on_both_sides_is_no_conflict():
    assert post(Example(initial=OPENED), OPENED | {"size": 120}, size="120").is_valid()


@pytest.mark.parametrize("shown", [{}, {"shown": "not JSON"}, {"shown": "3"}])
def test_a_program_that_saw_no_page_saves_what_it_sends(shown):
    form = Example(QueryDict(urlencode(UNTOUCHED | shown)), initial=OPENED | {"size": 7})
    assert form.is_valid()
    assert form.cleaned_data["size"] == 100
