from django import forms
from django.utils.translation import gettext_lazy as _

from members.models import Policy, User
from runtime.edit_forms import EditForm
from runtime.refusals import Refused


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
