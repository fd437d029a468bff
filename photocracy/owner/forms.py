from django import forms
from django.utils.translation import gettext_lazy as _

from members.models import Policy, User


class PolicyForm(forms.ModelForm[Policy]):
    class Meta:
        model = Policy
        fields = ["signing_up", "opening_calls", "quota_gb"]
        labels = {"quota_gb": _("Storage for each member's scans and imported pictures, in GB")}
        widgets = {"signing_up": forms.RadioSelect, "opening_calls": forms.RadioSelect}
        help_texts = {
            "opening_calls": _("This goes for importing a deck too. Choose members under Accounts."),
            "quota_gb": _("Under Accounts you can give somebody more, or less."),
        }


class AccountForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["quota_gb", "opens_calls", "is_active"]
        labels = {"quota_gb": _("Storage for their scans and imported pictures, in GB"), "is_active": _("May sign in")}
        help_texts = {
            "quota_gb": _("Leave it empty for as much as everybody has."),
            "opens_calls": _("This matters only while the site does not let every member open one."),
            "is_active": _("Without this they are locked out at once. Their pictures and votes stay."),
        }

    def clean_is_active(self) -> bool:
        if self.instance.is_owner and not self.cleaned_data["is_active"]:
            raise forms.ValidationError(_("An owner cannot be locked out."))
        return bool(self.cleaned_data["is_active"])


class AppointForm(forms.Form):
    email = forms.EmailField(label=_("Email address of the new organiser"))

    def clean_email(self) -> User:
        if user := User.objects.filter(email__iexact=self.cleaned_data["email"], is_active=True).first():
            return user
        raise forms.ValidationError(_("No account here has that address."))
