from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext_lazy as _

from members.models import User, languages
from runtime.edit_forms import EditForm

NAME_HELP = _("Shown at the table, beside your comments and on your cards.")
ZONE_HELP = _("Deadlines are shown to you in this zone.")


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith(("Etc/", "SystemV/")))
    return [(name, name.replace("_", " ")) for name in ["UTC", *places]]


class TimeZoneField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(choices=time_zone_choices, label=_("Time zone"), **options)


class SignupForm(forms.Form):
    """What allauth's sign-up form asks in addition."""

    display_name = forms.CharField(
        label=_("Your name"), max_length=80, help_text=NAME_HELP, widget=forms.TextInput({"autocomplete": "name"})
    )
    time_zone = TimeZoneField(required=False, help_text=ZONE_HELP, widget=forms.Select({"data-guess-time-zone": True}))

    def signup(self, request: HttpRequest, user: User) -> None:
        user.display_name = self.cleaned_data["display_name"]
        user.time_zone = self.cleaned_data["time_zone"] or "UTC"
        user.browser_language = get_language_from_request(request)  # the first mail goes out before they sign in
        user.save()


class ProfileForm(EditForm, forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=_("Language"), choices=lambda: [("", _("As my browser asks")), *languages()], required=False
    )
    time_zone = TimeZoneField(help_text=ZONE_HELP)

    class Meta:
        model = User
        fields = ["display_name", "language", "time_zone"]
        labels = {"display_name": _("Your name")}
        help_texts = {"display_name": NAME_HELP}


class NotificationsForm(EditForm, forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["notified_on_site", "notified_by_mail"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not settings.SENDS_MAIL:
            del self.fields["notified_by_mail"]
