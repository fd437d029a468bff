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
        # Each layer's part of the page has one, so they arrive in the order that the parts were put in.
        self.fields["order"] = forms.TypedMultipleChoiceField(
            choices=[(position, position) for position in self.positions], coerce=int, required=False
        )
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

    def clean_order(self) -> list[int]:
        order: list[int] = self.cleaned_data["order"] or list(self.positions)
        if sorted(order) != list(self.positions):
            raise forms.ValidationError(_("The order must name each negative once. Reload the page."))
        return order

    def sliders(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}-{position}"] for name in LABELS] for position in self.positions]

    def placements(self) -> list[Placement]:
        return [Placement(**{name: self.cleaned_data[f"{name}-{n}"] for name in LABELS}) for n in self.positions]
