from hashlib import blake2s
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from members.identity import logo
from members.models import Identity, Policy, User
from runtime.edit_forms import EditForm
from runtime.isolation import isolated
from runtime.refusals import Refused

LARGEST_LOGO = 2_000_000


class PolicyForm(EditForm, forms.ModelForm[Policy]):
    class Meta:
        model = Policy
        fields = ["signing_up", "opening_calls", "quota_gb"]
        labels = {"quota_gb": _("Storage for each member, in GB")}
        widgets = {"signing_up": forms.RadioSelect, "opening_calls": forms.RadioSelect}
        help_texts = {
            "signing_up": _("Whoever has an account sees what is shared with the site, and can join any open call."),
            "opening_calls": _("They can also import decks, and invite people. Choose members under Accounts."),
            "quota_gb": _("Under Accounts you can give somebody more, or less."),
        }


class IdentityForm(EditForm, forms.ModelForm[Identity]):
    accent = forms.RegexField(
        r"\A#[0-9a-fA-F]{6}\Z",
        label=_("Accent colour"),
        help_text=_("For links and buttons. It is made lighter or darker where it could not be read."),
        widget=forms.ColorInput,
    )
    new_logo = forms.FileField(
        label=_("Logo"),
        help_text=_("PNG, JPEG, WebP or SVG, up to 2 MB. It stands on black, beside the name."),
        required=False,
        widget=forms.FileInput({"accept": "image/*", "data-largest": LARGEST_LOGO}),
    )
    drops_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    field_order = ["name", "new_logo", "drops_logo"]

    class Meta:
        model = Identity
        fields = ["name", "accent", "imprint", "privacy"]
        help_texts = {
            "name": _("On every page, and in mails."),
            "imprint": _("Who runs the site, and how to reach them. Every page links to it."),
            "privacy": _("What you keep of your members, and why. Every page links to it."),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not self.instance.logo_version:
            del self.fields["drops_logo"]

    def clean_accent(self) -> str:
        return str(self.cleaned_data["accent"].lower())

    def clean_new_logo(self) -> bytes | None:
        if not (file := self.cleaned_data["new_logo"]):
            return None
        if file.size > LARGEST_LOGO:
            raise forms.ValidationError(_("That file is larger than 2 MB."))
        if not (png := isolated(logo.as_png, file.read())):
            raise forms.ValidationError(_("That file is damaged, or is not a PNG, JPEG, WebP or SVG."))
        return png

    def changes(self) -> dict[str, Any]:
        changes = {name: self.cleaned_data[name] for name in self.changed_data if name in self.Meta.fields}
        if png := self.cleaned_data["new_logo"]:
            return changes | {"logo": png, "logo_version": blake2s(png, digest_size=8).hexdigest()}
        return changes | ({"logo": b"", "logo_version": ""} if self.cleaned_data.get("drops_logo") else {})


class AccountForm(EditForm, forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["opens_calls", "quota_gb", "is_active"]
        labels = {
            "quota_gb": _("Their storage, in GB"),
            "opens_calls": _("May open calls and import decks"),
            "is_active": _("May sign in"),
        }
        help_texts = {
            "opens_calls": _("Owners always may, and so does everybody if the site's settings say so."),
            "quota_gb": _("Leave it empty for as much as everybody has."),
            "is_active": _("Without this they are locked out at once. Their pictures and votes stay."),
        }


class AppointForm(forms.Form):
    email = forms.EmailField(label=_("Email address of the new organiser"))

    def clean_email(self) -> User:
        if user := User.objects.filter(email__iexact=self.cleaned_data["email"], is_active=True).first():
            return user
        raise forms.ValidationError(_("No account here has that address."))

    def appointee(self) -> User:
        """It stands in a list, which has no room for a form's errors."""
        if not self.is_valid():
            raise Refused(self.errors["email"][0])
        user: User = self.cleaned_data["email"]
        return user
