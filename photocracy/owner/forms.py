from django import forms
from django.utils.translation import gettext_lazy as _

from members.models import Policy, User


class PolicyForm(forms.ModelForm[Policy]):
    class Meta:
        model = Policy
        fields = ["signing_up", "opening_calls", "quota_gb"]
        widgets = {"signing_up": forms.RadioSelect, "opening_calls": forms.RadioSelect}


class AccountForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["quota_gb", "opens_calls", "is_active"]
        labels = {"is_active": _("May sign in")}
        help_texts = {"quota_gb": _("Leave it empty for the site's usual quota.")}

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
