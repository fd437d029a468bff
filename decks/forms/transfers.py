from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from decks.deck_files.listing import MOST_FILES
from decks.formats import Offering
from decks.forms.decks import visibility_field
from decks.models import Edition
from decks.models.designs import SIZES
from decks.printing.deck import MOST_OFFSET_MM, STOCK_RANGE_MM, USUAL_STOCK_MM, Paper
from images.forms import OfferedField, OffersForm


class AdditionForm(OffersForm):
    most_files = MOST_FILES

    offered = OfferedField(error_messages={"required": _("Choose some files first.")})

    def details(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "offered"}


class ImportForm(AdditionForm):
    title = forms.CharField(
        label=_("Title"),
        max_length=120,
        required=False,
        help_text=_("Leave it blank for the archive's or folder's own."),
    )
    visibility = visibility_field()


def _offset(label: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=-MOST_OFFSET_MM, max_value=MOST_OFFSET_MM, required=False)


class ExportForm(forms.Form):
    """Has only the fields that its format heeds."""

    def __init__(self, edition: Edition, offering: Offering, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{offering.format}-%s")
        self.offering, self.language = offering, edition.deck.language
        if offering.sizes:
            self.fields["size"] = forms.ChoiceField(
                label=_("Card size"),
                choices=[(size.value, SIZES[size]) for size in offering.sizes],
                initial=offering.usual_size(edition).value,
            )
        if "paper" in offering.heeds:
            papers = [(Paper.A4.value, _("A4")), (Paper.LETTER.value, _("Letter"))]
            self.fields["paper"] = forms.ChoiceField(label=_("Paper"), choices=papers, required=False)
        if "stock_mm" in offering.heeds:
            self.fields["stock_mm"] = forms.FloatField(
                label=_("One card's thickness, mm"),
                help_text=_("Ask the printer, or measure twenty cards and divide."),
                min_value=STOCK_RANGE_MM[0],
                max_value=STOCK_RANGE_MM[1],
                initial=USUAL_STOCK_MM,
                required=False,
            )
        if "back_offset_mm" in offering.heeds:
            self.fields["right"] = _offset(_("Backs right, mm"))
            self.fields["up"] = _offset(_("Backs up, mm"))
        if "sheets_url" in offering.heeds:
            self.fields["sheets_url"] = forms.URLField(
                label=_("The folder's address"),
                help_text=_("Other players can only load sheets that are on the web. You can also fill this in later."),
                max_length=500,
                required=False,
                assume_scheme="https",
            )

    def options(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        offset = [chosen.get("right") or 0.0, chosen.get("up") or 0.0]
        options = {name: chosen[name] for name in ("size", "sheets_url", "paper", "stock_mm") if chosen.get(name)}
        options["language"] = self.language  # so that the same order is made again once that has changed
        return options | ({"back_offset_mm": offset} if any(offset) else {})
