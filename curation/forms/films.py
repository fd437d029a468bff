from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.forms.changes import ChangesForm
from curation.models import Call, Film
from films import catalogue, money


class FilmField(forms.CharField):
    """A film's name. Its page has `{% film_names call %}`, the list that completes it."""

    def __init__(self, call: Call, **options: Any) -> None:
        widget = forms.TextInput({"list": "film-names", "autocomplete": "off", "spellcheck": "false"})
        super().__init__(max_length=100, widget=widget, **{"label": _("Film")} | options)
        self.call = call

    def validate(self, value: str) -> None:
        super().validate(value)
        if not value or catalogue.find(value):
            return
        if not any(map(str.isalnum, value)):
            raise forms.ValidationError(_("Name the film, or choose “Unknown film”."))
        meanings = catalogue.fuller_names(value)
        if len(meanings) > 1 and not self.call.films.filter(key=catalogue.film_key(value)).exists():
            names = ", ".join(stock.name for stock in meanings[:5])
            raise forms.ValidationError(_("Which one? It could be: %(names)s."), params={"names": names})


class AddFilmForm(forms.Form):
    def __init__(self, call: Call, *args: Any) -> None:
        super().__init__(*args)
        self.fields["film"] = FilmField(call, label=_("Add a film"))


class PriceField(forms.CharField):
    def __init__(self, film: Film, currency: str) -> None:
        initial = "" if film.price is None else money.plain_amount(film.price, currency)
        widget = forms.TextInput({"inputmode": "decimal", "class": "number"})
        super().__init__(label=film.name, required=False, initial=initial, max_length=40, widget=widget)
        self.film, self.currency = film, currency

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        try:
            return money.parse_amount(text, self.currency) if text else None
        except money.BadAmount as error:
            raise forms.ValidationError(str(error)) from None


class PricesForm(ChangesForm):
    def __init__(self, call: Call, films: Iterable[Film], *args: Any) -> None:
        super().__init__(*args)
        self.fields = {f"price-{film.pk}": PriceField(film, call.currency) for film in films}

    def clean(self) -> None:
        if any(name.startswith("price-") and name not in self.fields for name in self.data):
            raise forms.ValidationError(_("Films were merged while your page was open. Check, and save again."))

    def prices(self) -> dict[str, int | None]:
        return {str(self[name].label): self.cleaned_data[name] for name in self.changed_data}


class MergeForm(forms.Form):
    def __init__(self, call: Call, *args: Any) -> None:
        super().__init__(*args)
        films = call.films.filter(merged_into=None)
        self.fields["double"] = forms.ModelChoiceField(films, label=_("Wrong spelling"), empty_label=_("Choose a film"))
        self.fields["name"] = FilmField(call, label=_("Right spelling"))


class UndoMergeForm(forms.Form):
    def __init__(self, call: Call, *args: Any) -> None:
        super().__init__(*args)
        self.fields["undo"] = forms.ModelChoiceField(call.films.all())


class PriceFileForm(forms.Form):
    file = forms.FileField(
        label=_("Price list"),
        help_text=_("CSV or xlsx, with the columns film and price. You see it before anything changes."),
        allow_empty_file=True,
    )
