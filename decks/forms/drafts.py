from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.forms.calls import currency_choices
from decks.deck_files.contents import LONGEST, MOST_FILMS_ON_A_CARD
from decks.deck_files.tables import name_films
from decks.models import Card, Edition
from films import money
from runtime.edit_forms import EditForm


class FilmsField(forms.CharField):
    """Its page has `decks/film_names.html`, the list that completes it."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"list": "film-names", "autocomplete": "off", "spellcheck": "false"})
        super().__init__(max_length=400, widget=widget, **options)

    def clean(self, value: Any) -> tuple[str, ...]:
        names = name_films(super().clean(value))
        if self.required and not names:
            raise forms.ValidationError(_("Name the film, or choose “Unknown film”."))
        if len(names) > MOST_FILMS_ON_A_CARD or any(len(name) > LONGEST["film"] for name in names):
            raise forms.ValidationError(_("A card has up to three films, each with a name of up to 100 characters."))
        return names


class CardForm(EditForm, forms.Form):
    films = FilmsField(label=_("Film"), help_text=_("Join combined films with “ + ”."))
    photographer = forms.CharField(label=_("Photographer"), max_length=LONGEST["photographer"], required=False)
    title = forms.CharField(label=_("Title"), max_length=LONGEST["title"], required=False)
    description = forms.CharField(
        label=_("Description"), max_length=LONGEST["description"], required=False, widget=forms.Textarea({"rows": 2})
    )
    licence = forms.CharField(label=_("Licence"), max_length=LONGEST["licence"], required=False)

    def __init__(self, card: Card, data: Any) -> None:
        details = {name: getattr(card, name) for name in self.base_fields if name != "films"}
        super().__init__(data, initial=details | {"films": " + ".join(map(str, card.films.all()))})


class FilmsForm(forms.Form):
    """Asks for what cards lack: a film, a photographer or both. One answer can stand for all that are left blank."""

    rest = FilmsField(
        label=_("The film of every card that you leave blank"),
        help_text=_("Not sure? Write “Unknown film”."),
        required=False,
    )
    rest_by = forms.CharField(
        label=_("The photographer of every card that you leave blank"),
        max_length=LONGEST["photographer"],
        required=False,
    )

    def __init__(self, cards: Sequence[Card], data: Any) -> None:
        super().__init__(data)
        self.unnamed = {card: card.pk.hex for card in cards if not card.films.all()}
        self.uncredited = {card: f"by-{card.pk.hex}" for card in cards if not (card.photographer or card.is_taken_down)}
        for card, name in self.unnamed.items():
            label = _("Film of card %(number)d") % {"number": card.number}
            self.fields[name] = FilmsField(label=label, required=False)
            self.fields[name].widget.attrs["placeholder"] = _("Film")
        for card, name in self.uncredited.items():
            self.fields[name] = forms.CharField(
                label=_("Photographer of card %(number)d") % {"number": card.number},
                max_length=LONGEST["photographer"],
                required=False,
                widget=forms.TextInput({"placeholder": _("Photographer")}),
            )

    def rows(self) -> list[tuple[Card, list[forms.BoundField]]]:
        """Those without a film come first, since they block the deck."""
        asked = (self.unnamed, self.uncredited)
        return [
            (card, [self[names[card]] for names in asked if card in names]) for card in self.unnamed | self.uncredited
        ]

    def names(self) -> dict[Card, tuple[str, ...]]:
        return self._answers(self.unnamed, "rest")

    def photographers(self) -> dict[Card, str]:
        return self._answers(self.uncredited, "rest_by")

    def has_late_answers(self) -> bool:
        """For cards that are no longer asked about, since somebody else has answered."""
        return any(self.data[name].strip() for name in set(self.data) - {*self.fields, "csrfmiddlewaretoken"})

    def _answers(self, asked: dict[Card, str], rest: str) -> dict[Card, Any]:
        answers = {card: self.cleaned_data[name] or self.cleaned_data[rest] for card, name in asked.items()}
        return {card: answer for card, answer in answers.items() if answer}


class PricesForm(EditForm, forms.Form):
    currency = forms.ChoiceField(
        label=_("Currency"), choices=lambda: [(money.NO_CURRENCY, _("None: plain numbers")), *currency_choices()]
    )

    def __init__(self, draft: Edition, data: Any) -> None:
        super().__init__(data, initial={"currency": draft.currency})
        in_use = draft.films.filter(cards__is_taken_out=False).distinct()
        self.films = {f"price-{film.pk}": film for film in in_use}
        for name, film in self.films.items():
            initial = money.plain_amount(film.price, draft.currency) if film.is_priced else ""
            widget = forms.TextInput({"inputmode": "decimal", "class": "number"})
            self.fields[name] = forms.CharField(label=film.name, initial=initial, required=False, widget=widget)

    def rows(self) -> list[forms.BoundField]:
        return [self[name] for name in self.films]

    def clean(self) -> None:
        for name in self.films if "currency" in self.cleaned_data else []:
            text = self.cleaned_data.get(name)
            try:
                self.cleaned_data[name] = money.parse_amount(text, self.cleaned_data["currency"]) if text else None
            except money.BadAmount as error:
                self.add_error(name, str(error))

    def prices(self) -> dict[str, int | None]:
        """Only of the films that the page showed: one may have been added since."""
        return {film.name: self.cleaned_data[name] for name, film in self.films.items() if name in self.data}
