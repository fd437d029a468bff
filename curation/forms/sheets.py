from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.forms.uploads import KINDS


class FramesField(forms.Field):
    """Ids, each in an input of its own or several to one."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> set[int]:
        ids = " ".join(value or ()).split()
        if not all(each.isdecimal() and len(each) < 18 for each in ids):
            raise forms.ValidationError(_("The list of frames is malformed. Reload the page."))
        return set(map(int, ids))


class FramesForm(forms.Form):
    frames = FramesField(required=False)


class KeepersForm(FramesForm):
    """Only the ticks that differ from what the page showed count, so a stale page undoes nothing."""

    shown = FramesField(required=False)
    accepts_licence = forms.BooleanField(required=False)

    @property
    def ticked(self) -> set[int]:
        return set(self.cleaned_data["frames"] - self.cleaned_data["shown"])

    @property
    def unticked(self) -> set[int]:
        return set(self.cleaned_data["shown"] - self.cleaned_data["frames"])


class KindForm(forms.Form):
    kind = forms.ChoiceField(
        choices=KINDS.items(),
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], _("Choose positive, colour negative or black-and-white negative.")
        ),
    )
