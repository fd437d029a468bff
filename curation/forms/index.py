from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation import film_index
from curation.forms.changes import ChangesForm
from curation.forms.films import FilmField
from curation.models import Membership, Picture

FASTEST_FILM = 100_000


def detail_fields(names: Sequence[str]) -> dict[str, forms.Field]:
    fields = forms.fields_for_model(
        Picture,
        fields=names,
        widgets={"description": forms.Textarea({"rows": 2}), "format": forms.TextInput({"list": "film-formats"})},
    )
    if "speed" in fields:
        fields["speed"] = forms.IntegerField(
            label=_("Speed (ISO)"), min_value=1, max_value=FASTEST_FILM, required=False
        )
    return fields


def sees_everything(editor: Membership, picture: Picture) -> bool:
    return picture.photographer_id == editor.pk or editor.call.authors_revealed


class IndexForm(ChangesForm):
    """One picture's film index. An organiser, who votes too, can replace a telling entry but not read it."""

    def __init__(
        self, editor: Membership, picture: Picture, data: Any = None, details: Sequence[str] = film_index.DETAILS
    ) -> None:
        super().__init__(data, prefix=picture.pk.hex)
        self.picture = picture
        self.scans = {f"film{layer.position or ''}": layer.scan for layer in picture.layers.all()}
        for number, (name, scan) in enumerate(self.scans.items(), 1):
            label = _("Film of negative %d") % number if picture.blend else _("Film")
            template = "curation/first_field.html" if number == 1 else None  # which brings `shown` along
            self.fields[name] = FilmField(editor.call, label=label, initial=scan.film.name, template_name=template)
        for name, field in detail_fields(details).items():
            self.fields[name] = field
            if name in film_index.TELLING and not sees_everything(editor, picture):
                field.widget.attrs["placeholder"] = _("Hidden")
            else:
                field.initial = getattr(picture, name)

    @property
    def film_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.scans]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.scans]

    def corrections(self) -> dict[str, Any]:
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        films = {scan: changes.pop(name) for name, scan in self.scans.items() if name in changes}
        return changes | ({"films": films} if films else {})


class DisqualifyForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason to disqualify it"),
        help_text=_(
            "Its photographer is told. Only they and the curators see the reason, and you can readmit the picture."
        ),
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
    )
