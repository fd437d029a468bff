from dataclasses import asdict
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from decks.models import Designed, Printer
from decks.models.designs import PATTERNS, SIZES
from decks.printing.deck import FRAMING_RANGES, Format, Framing
from runtime.edit_forms import EditForm

LARGEST_ARTWORK = 10 * 2**20
OWN_ARTWORK = "own"


class LookForm(forms.Form):
    """What a preview can show before it is saved."""

    card_size = forms.ChoiceField(label=_("Card size"), choices=SIZES, widget=forms.RadioSelect)
    full_bleed = forms.TypedChoiceField(
        label=_("Faces"),
        choices=[(False, _("A border, with the whole picture")), (True, _("No border, cropped to fill the card"))],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )
    white_border = forms.BooleanField(label=_("White in place of black"), required=False)
    names_photographers = forms.BooleanField(label=_("The photographer's name on each card"), required=False)
    pattern = forms.ChoiceField(
        label=_("Backs"), choices=[*PATTERNS.items(), (OWN_ARTWORK, _("Your artwork"))], widget=forms.RadioSelect
    )
    colour = forms.CharField(
        label=_("The deck's colour"), validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z")], widget=forms.ColorInput
    )

    def changes(self) -> dict[str, Any]:
        changes = {name: value for name, value in self.cleaned_data.items() if name != "new_artwork"}
        if changes["pattern"] == OWN_ARTWORK:
            del changes["pattern"]
            return changes
        return changes | {"artwork": ""}


class DesignForm(EditForm, LookForm):
    printer = forms.ChoiceField(label=_("Where will it be printed?"), choices=Printer, widget=forms.RadioSelect)
    new_artwork = forms.FileField(
        label=_("Artwork for the backs"),
        help_text=_(
            "Up to 10 MB; 1050 × 1500 px or more. It fills the card, and 3 mm are cut off each edge. "
            "Choosing a file saves the design."
        ),
        required=False,
        widget=forms.FileInput({"data-largest": LARGEST_ARTWORK}),
    )

    def __init__(self, designed: Designed, data: Any, files: Any) -> None:
        self.has_artwork = bool(designed.artwork)
        super().__init__(data, files, initial=designed.design | ({"pattern": OWN_ARTWORK} if self.has_artwork else {}))

    def clean_new_artwork(self) -> bytes | None:
        file = self.cleaned_data["new_artwork"]
        if file and file.size > LARGEST_ARTWORK:
            raise forms.ValidationError(_("That file is larger than 10 MB. Save it as a JPEG."))
        return file.read() if file else None

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("printer") == Printer.ONLINE and chosen.get("card_size") not in {None, *Format.MPC.sizes}:
            self.add_error("card_size", _("The online printers have only poker and tarot cards."))
        if chosen.get("pattern") != OWN_ARTWORK:
            chosen["new_artwork"] = None
        elif not (chosen.get("new_artwork") or self.has_artwork or "new_artwork" in self.errors):
            self.add_error("new_artwork", _("Choose a file, or one of the patterns."))


def _slider(name: str, label: Any) -> forms.FloatField:
    low, high = FRAMING_RANGES[name]
    widget = forms.NumberInput({"type": "range", "step": "any"})
    return forms.FloatField(label=label, min_value=low, max_value=high, widget=widget)


class FramingForm(EditForm, forms.Form):
    zoom = _slider("zoom", _("Enlarge"))
    x = _slider("x", _("Left to right"))
    y = _slider("y", _("Top to bottom"))

    def __init__(self, saved: Framing, data: Any) -> None:
        # As a slider writes them: it sends 1.0 back as 1, which would pass for a change.
        super().__init__(data, initial={name: f"{value:g}" for name, value in asdict(saved).items()})

    def framing(self) -> Framing:
        return Framing(**{name: round(value, 4) for name, value in self.cleaned_data.items()})
