from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from darkroom.recipe import PLACEMENT_RANGES, Blend, Placement

LABELS = {"strength": _("Strength"), "x": _("Left and right"), "y": _("Up and down"), "scale": _("Size")}


class CombineForm(forms.Form):
    blend = forms.TypedChoiceField(
        label=_("Combine as"),
        choices=[
            (Blend.DOUBLE_EXPOSURE.value, _("Double exposure: light adds")),
            (Blend.SANDWICH.value, _("Sandwich: densities add")),
        ],
        coerce=Blend,
        widget=forms.RadioSelect,
    )

    def __init__(self, placements: list[Placement], blend: str, data: Any = None) -> None:
        super().__init__(data, initial={"blend": blend or Blend.DOUBLE_EXPOSURE.value})
        self.positions = range(len(placements))
        for position, placement in enumerate(placements):
            for name, label in LABELS.items():
                low, high = PLACEMENT_RANGES[name]
                self.fields[f"{name}-{position}"] = forms.FloatField(
                    label=label,
                    min_value=low,
                    max_value=high,
                    initial=getattr(placement, name),
                    widget=forms.NumberInput({"type": "range", "step": "0.01"}),
                )

    def sliders(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}-{position}"] for name in LABELS] for position in self.positions]

    def placements(self) -> list[Placement]:
        return [Placement(**{name: self.cleaned_data[f"{name}-{n}"] for name in LABELS}) for n in self.positions]
