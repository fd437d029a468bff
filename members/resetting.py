"""Apart from `members.forms`, which allauth imports before its own forms exist."""

from allauth.account import forms
from allauth.account.adapter import get_adapter

from members.models import User


class ResetPasswordForm(forms.ResetPasswordForm):  # type: ignore[misc]
    users: list[User]

    def clean_email(self) -> str:
        """allauth would also take a new address that awaits confirming, and which may be a stranger's by a slip."""
        email: str = super().clean_email()
        self.users = [user for user in self.users if user.email.lower() == email.lower()]
        if not self.users:
            raise get_adapter().validation_error("unknown_email")
        return email
