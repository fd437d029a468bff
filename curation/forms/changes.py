from django import forms
from django.utils.datastructures import MultiValueDict

from runtime.edit_forms import EditForm


class ChangesForm(EditForm, forms.Form):
    """Its fields come and go with the stored rows. One that the page did not have yet stays as it is stored."""

    def full_clean(self) -> None:
        if self.is_bound and (unsent := [field for field in self if field.html_name not in self.data]):
            stored = {field.html_name: ["" if field.initial is None else str(field.initial)] for field in unsent}
            self.data = MultiValueDict(dict(self.data.lists()) | stored)  # type: ignore[attr-defined]
        super().full_clean()
