"""A form that was open while somebody saved a newer change must not undo it."""

import json
from hashlib import blake2s
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _


class EditForm(forms.BaseForm):
    """A mixin for forms that edit stored values, which must be their `initial` when they are bound too.

    `{{ form.shown }}` records what the page showed; `{{ form }}` includes it. A field that the person left alone then
    takes the value that is stored now, and one that both sides changed is handed back with an error.
    """

    @property
    def shown(self) -> SafeString:
        marks = {field.name: _mark(_stored(field)) for field in self._merged_fields()}
        return forms.HiddenInput().render(self.add_prefix("shown"), json.dumps(marks, separators=(",", ":")))

    def full_clean(self) -> None:
        conflicts = self._take_newer_values() if self.is_bound else []
        super().full_clean()
        for field in conflicts:
            reason = _("This was changed to “%(value)s” while your page was open. Save again to replace that.")
            self.add_error(field.name, reason % {"value": _in_words(field)})

    def _merged_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.is_hidden and not isinstance(field.field, forms.FileField)]

    def _take_newer_values(self) -> list[forms.BoundField]:
        """Returns the fields that both sides changed."""
        shown, conflicts = self._shown_marks(), []
        for field in self._merged_fields():
            stored, posted = _stored(field), _as_posted(field, field.data)
            if shown.get(field.name, _mark(stored)) == _mark(stored) or posted == stored:
                continue
            if shown[field.name] == _mark(posted):
                self._post_instead(field, stored)
            else:
                conflicts.append(field)
        return conflicts

    def _shown_marks(self) -> dict[str, str]:
        try:
            return dict(json.loads(self.data.get(self.add_prefix("shown"), "{}")))
        except (TypeError, ValueError):
            return {}

    def _post_instead(self, field: forms.BoundField, values: list[str]) -> None:
        data = MultiValueDict(dict(self.data.lists()))  # type: ignore[attr-defined]
        data.setlist(field.html_name, values or ([] if field.widget_type == "checkbox" else [""]))
        self.data = data


def _stored(field: forms.BoundField) -> list[str]:
    return _as_posted(field, field.field.prepare_value(field.initial))


def _as_posted(field: forms.BoundField, value: Any) -> list[str]:
    """What a browser sends for a control that holds this value, less what cleaning would take away."""
    if field.widget_type == "checkbox":
        return ["on"] if value else []
    formatted = field.field.widget.format_value(value)
    texts = formatted if isinstance(formatted, list) else [formatted or ""]
    return sorted(filter(None, (text.replace("\r\n", "\n").strip() for text in texts)))


def _mark(values: list[str]) -> str:
    return blake2s(json.dumps(values).encode(), digest_size=6).hexdigest()


def _in_words(field: forms.BoundField) -> str:
    if field.widget_type == "checkbox":
        return _("yes") if field.initial else _("no")
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", [])}
    return ", ".join(labels.get(value, value) for value in _stored(field))
