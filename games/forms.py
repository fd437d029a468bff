import secrets
from hashlib import sha256
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from decks.models import Edition
from films.catalogue import find, stocks
from games import access
from games.catalogue import Game
from games.models import Pace, Table

USUAL_ROLL = "Ilford HP5 Plus"


class SeatForm(forms.Form):
    """What somebody brings to a table: a roll if the game is played for them, and a name if they have no account."""

    key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_hex, required=False)  # tells a repeat
    name = forms.CharField(label=_("Your name"), max_length=40, widget=forms.TextInput({"autocomplete": "nickname"}))
    roll = forms.CharField(
        label=_("The roll of film that you invest"),
        help_text=_(
            "Everybody puts in a roll, and the winner picks first. Keep this one or name another. No money is paid."
        ),
        max_length=80,
        required=False,
        # A placeholder and not a value, which would narrow the browser's list to itself.
        widget=forms.TextInput({"list": "films", "autocomplete": "off", "placeholder": USUAL_ROLL}),
    )

    def __init__(self, data: Any, *, game: Game, is_guest: bool = False, name: str = "") -> None:
        super().__init__(data, initial={"name": name})
        if not is_guest:
            del self.fields["name"]
        if not game.invests_rolls:
            del self.fields["roll"]

    @property
    def films(self) -> list[str]:
        return [stock.name for stock in stocks() if stock.speed]

    @property
    def brought(self) -> dict[str, str]:
        return {field: self.cleaned_data.get(field, "") for field in ("name", "roll")}

    def clean_roll(self) -> str:
        typed: str = self.cleaned_data["roll"] or USUAL_ROLL
        return stock.name if (stock := find(typed)) else typed


class TableForm(SeatForm):
    size = forms.TypedChoiceField(label=_("Seats"), coerce=int)
    pace = forms.TypedChoiceField(label=_("Pace"), choices=Pace.choices, coerce=int, initial=Pace.NO_CLOCK)
    allows_guests = forms.BooleanField(label=_("Guests may join with just a name"), required=False, initial=True)
    is_listed = forms.BooleanField(label=_("List this table in the lobby"), required=False, initial=True)
    shows_sentences = forms.BooleanField(
        label=_("Show sentences with the cards that are laid out"),
        help_text=_("Otherwise only the winning card’s is read out. Bots write none, so it holds only without them."),
        required=False,
    )

    def __init__(self, data: Any, *, game: Game, edition: Edition, sizes: range) -> None:
        super().__init__(data, game=game)
        self.game, self.edition = game, edition
        self.fields["size"].choices = [(size, size) for size in sizes]  # type: ignore[attr-defined]
        self.initial["size"] = min(game.usual_seats, max(sizes, default=0))
        self.fields["size"].help_text = _("Bots take the seats that stay empty.")
        if not settings.SENDS_MAIL:
            self.fields["pace"].help_text = _(
                "This site sends no mail, so by post you are told of your move on the site only."
            )
        if not access.is_open_to_guests(edition):
            del self.fields["allows_guests"]
        if not game.tells_a_story:
            del self.fields["shows_sentences"]
        for name, label in game.house_rules.items():
            self.fields[name] = forms.BooleanField(label=label, required=False)

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.game.house_rules]

    @property
    def is_against_bots(self) -> bool:
        return "against_bots" in self.data

    def table(self) -> Table:
        names = ["size", "pace", "allows_guests", "is_listed", "shows_sentences"]
        chosen = {name: self.cleaned_data.get(name, False) for name in names}
        house_rules = {name: self.cleaned_data[name] for name in self.game.house_rules}
        # After Back, a browser sends the old key with new choices, and they mean a new table.
        request = [self.edition.pk, self.game.slug, self.is_against_bots, self.cleaned_data]
        key = sha256(repr(request).encode()).hexdigest()
        return Table(edition=self.edition, game_slug=self.game.slug, house_rules=house_rules, opening_key=key, **chosen)
