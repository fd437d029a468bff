from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from babel import numbers
from babel.core import get_global
from django import forms
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from curation.licences import LICENCES
from curation.models import MINIMUM_DECK, Call
from members.forms import TimeZoneField
from runtime.edit_forms import EditForm

LARGEST_DECK = 100_000
FURTHEST_DEADLINE = timedelta(days=3650)

DEFAULT_BRIEF = _(
    "We are making a deck of cards from our own negatives, to tell stories with, as in Dixit.\n\n"
    "Send us pictures that are open to interpretation: two people should be able to see two different things in "
    "them. Pictures that go well with others, since each will lie beside a stranger's. And pictures that can carry "
    "a story: something has just happened, or is about to.\n\n"
    "Any film, any format, any number of frames. A perfect picture that says only one thing will do less well than "
    "an odd one that starts a conversation."
)


def currency_choices() -> list[tuple[str, str]]:
    language = (get_language() or "en").partition("-")[0]
    return [(code, f"{code} · {numbers.get_currency_name(code, locale=language)}") for code in _currencies()]


@cache
def _currencies() -> list[str]:
    countries = get_global("territory_currencies")
    return sorted({code for country in countries for code in numbers.get_territory_currencies(country)})


def _currency_in(time_zone: str) -> str | None:
    country = get_global("zone_territories").get(get_global("zone_aliases").get(time_zone, time_zone), "")
    return next(iter(numbers.get_territory_currencies(country)), None)


class WallClockField(forms.DateTimeField):
    """A time as a clock on the wall shows it. Django's own field would read it in the viewer's zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(UTC):
            parsed = super().to_python(value)
        return parsed.replace(tzinfo=None) if parsed else None


class CallForm(EditForm, forms.ModelForm[Call]):
    deadline = WallClockField(label=_("Deadline for pictures"))
    time_zone = TimeZoneField(help_text=_("Each member sees the deadline in their own."))
    currency = forms.ChoiceField(
        label=_("Currency"), choices=currency_choices, help_text=_("For the prices of films, which count in the game.")
    )
    licence = forms.ChoiceField(
        label=_("The licence that photographers grant"),
        choices=lambda: [(key, f"{name}: {meaning}") for key, (name, meaning) in LICENCES.items()],
        widget=forms.RadioSelect,
        help_text=_("It is fixed once the first picture has arrived."),
    )
    deck_size = forms.IntegerField(
        label=_("Cards in the deck, at least"), min_value=MINIMUM_DECK, max_value=LARGEST_DECK, required=False
    )
    picture_limit = forms.IntegerField(
        label=_("Pictures from each photographer, at most"),
        help_text=_("Empty for no limit. Pictures that are in already stay in."),
        min_value=1,
        max_value=LARGEST_DECK,
        required=False,
    )

    class Meta:
        model = Call
        fields = [
            "title",
            "brief",
            "time_zone",
            "currency",
            "licence",
            "joining",
            "deck_size",
            "picture_limit",
            "shows_authors",
        ]
        widgets = {"brief": forms.Textarea({"rows": 9}), "joining": forms.RadioSelect}
        help_texts = {
            "brief": _("What you would like pictures of. People read it before they join."),
            "joining": _("A call that anyone can join shows its title, brief and deadline to every visitor."),
            "shows_authors": _("The vote is always blind. Without this, names appear once the selection is locked."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.present = self.instance.local_deadline if self.instance.pk else None
        if self.present:
            self.initial["deadline"] = self.present.replace(tzinfo=None, second=0, microsecond=0)

    @classmethod
    def suggestions(cls, time_zone: str) -> dict[str, Any]:
        in_a_month = datetime.now(ZoneInfo(time_zone)) + timedelta(days=30)
        deadline = in_a_month.replace(hour=23, minute=59, tzinfo=None)
        defaults = forms.model_to_dict(Call(), cls.Meta.fields)
        currency = _currency_in(time_zone) or defaults["currency"]
        return defaults | {"brief": DEFAULT_BRIEF, "deadline": deadline, "time_zone": time_zone, "currency": currency}

    def changes(self) -> dict[str, Any]:
        """The deadline is a time on a zone's clocks, so it changes with either."""
        names = {*self.changed_data, *(["deadline"] if "time_zone" in self.changed_data else [])}
        return {name: value for name, value in self.cleaned_data.items() if name in names}

    def clean_deck_size(self) -> int:
        return int(self.cleaned_data["deck_size"] or self.instance.deck_size)

    def clean(self) -> None:
        wall_clock, zone = self.cleaned_data.get("deadline"), self.cleaned_data.get("time_zone")
        if not (wall_clock and zone):
            return
        # Only a new deadline reopens a call that has closed. Another zone does not.
        stays = self.present and (zone == self.initial["time_zone"] or not self.instance.takes_pictures)
        if stays and "deadline" not in self.changed_data:
            self.cleaned_data["deadline"] = self.instance.deadline
            return
        deadline = wall_clock.replace(tzinfo=ZoneInfo(zone))
        if deadline.utcoffset() != deadline.replace(fold=1).utcoffset():
            self.add_error("deadline", _("The clocks change that night, so this time comes twice or never."))
        elif deadline <= timezone.now():
            self.add_error("deadline", _("That time has passed. Choose one in the future."))
        elif deadline > timezone.now() + FURTHEST_DEADLINE:
            self.add_error("deadline", _("That is more than ten years away. Check the year."))
        else:
            self.cleaned_data["deadline"] = deadline


class NewCallForm(CallForm):
    shown_at = forms.DateTimeField(initial=lambda: timezone.now().isoformat(), required=False, widget=forms.HiddenInput)
