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
    widgets = {"description": forms.Textarea({"rows": 2}), "format": forms.TextInput({"list": "film-formats"})}
    fields = {name: film_index.model_field(name).formfield(widget=widgets.get(name)) for name in names}
    if "speed" in fields:
        fields["speed"] = forms.IntegerField(
            label=_("Speed (ISO)"), min_value=1, max_value=FASTEST_FILM, required=False
        )
    return fields


def sees_everything(editor: Membership, picture: Picture) -> bool:
    is_revealed = editor.call.authors_revealed and picture.status != Picture.Status.TAKEN_DOWN
    return picture.photographer_id == editor.pk or is_revealed


class IndexForm(ChangesForm):
    """One picture's film index. An organiser, who votes too, can replace another's entry but not read it."""

    def __init__(
        self, editor: Membership, picture: Picture, data: Any = None, details: Sequence[str] = film_index.DETAILS
    ) -> None:
        super().__init__(data, prefix=picture.pk.hex)
        self.picture = picture
        self.lines = {f"film{line.position or ''}": line for line in picture.film_lines.all()}
        for number, name in enumerate(self.lines, 1):
            label = _("Film of negative %d") % number if len(self.lines) > 1 else _("Film")
            template = "curation/first_field.html" if number == 1 else None  # which brings `shown` along
            self.fields[name] = FilmField(editor.call, label=label, template_name=template)
        self.fields |= detail_fields(details)
        for name, field in self.fields.items():
            if sees_everything(editor, picture):
                field.initial = self.lines[name].film.name if name in self.lines else getattr(picture, name)
            else:
                field.required, field.widget.attrs["placeholder"] = False, _("Hidden")

    @property
    def film_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.lines]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.lines]

    def corrections(self) -> dict[str, Any]:
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        films = {line: changes.pop(name) for name, line in self.lines.items() if name in changes}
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
