from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from images.uploads import Offer


class OfferedField(forms.JSONField):
    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except (ValueError, RecursionError):  # a number or a nesting beyond what Python reads
            raise forms.ValidationError(self.error_messages["invalid"]) from None


class OfferedFileForm(forms.Form):
    name = forms.CharField()
    size = forms.IntegerField(min_value=0, max_value=2**50)
    fingerprint = forms.RegexField(r"^[ -~]*\Z", max_length=100, required=False)


class OffersForm(forms.Form):
    """The files that a browser is about to send."""

    most_files = 2000

    offered = OfferedField(error_messages={"required": _("Choose some scans first.")})

    def clean_offered(self) -> list[dict[str, Any]]:
        offered = self.cleaned_data["offered"]
        if isinstance(offered, list) and len(offered) > self.most_files:
            raise forms.ValidationError(_("Upload up to %(most)d files at a time."), params={"most": self.most_files})
        if isinstance(offered, list) and all(isinstance(file, dict) for file in offered):
            files = [OfferedFileForm(file) for file in offered]
            if all(file.is_valid() for file in files):
                return [file.cleaned_data | {"name": _printable(file.cleaned_data["name"])} for file in files]
        raise forms.ValidationError(_("The list of files is malformed. Reload the page and choose them again."))

    def offers(self) -> list[Offer]:
        return [Offer(file["name"], file["size"], file["fingerprint"]) for file in self.cleaned_data["offered"]]


def _printable(file_name: str) -> str:
    return "".join(filter(str.isprintable, file_name))[-255:]
