"""Fits allauth to this site: its policy, its way of sending mail, and its words."""

from contextlib import nullcontext
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from members.mail import queue_mail
from members.models import Identity, User
from members.policy import may_sign_up
from members.readers import writing_to

ERRORS = {
    "duplicate_email": _("Your account has this address already."),
    "email_password_mismatch": _("The address or the password is wrong."),
    "email_taken": _("An account is already registered with this address."),
    "enter_current_password": _("That is not your present password."),
    "too_many_login_attempts": _("Too many failed tries. Wait five minutes, then try again."),
    "unknown_email": _("No account here has that address."),
}
# By allauth's template. The masthead shows who has signed in, so that needs no words.
MESSAGES = {
    "account/messages/logged_in.txt": "",
    "account/messages/email_confirmation_sent.txt": _("We have mailed %(email)s a link for confirming the address."),
    "account/messages/email_confirmed.txt": _("Your address is confirmed."),
    "account/messages/email_deleted.txt": _("Your address stays as it is."),
    "account/messages/password_changed.txt": _("Your password is changed."),
    "account/messages/password_set.txt": _("Your password is saved."),
    "mfa/messages/recovery_codes_generated.txt": _("Here are your new recovery codes."),
    "mfa/messages/totp_activated.txt": _("Two-factor sign-in is on."),
    "mfa/messages/totp_deactivated.txt": _("Two-factor sign-in is off."),
}
# The changes to an account that its holder is mailed about, by allauth's template.
CHANGES = {
    "account/email/email_changed": _("Your account has a new address, and no longer uses this one."),
    "account/email/password_changed": _("Your password is changed."),
    "account/email/password_reset": _("Your password is changed."),
    "account/email/password_set": _("Your password is changed."),
    "mfa/email/recovery_codes_generated": _("Your account has new recovery codes."),
    "mfa/email/totp_activated": _("Two-factor sign-in is on."),
    "mfa/email/totp_deactivated": _("Two-factor sign-in is off."),
}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | ERRORS

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        """A reset link knows nothing of the invitation that somebody was following, but their session does."""
        is_reset = request.resolver_match and request.resolver_match.url_name == "account_reset_password_from_key"
        if is_reset and (joining := request.session.get("joining")):
            return str(joining["path"])
        return str(super().get_login_redirect_url(request))

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.mfa.stages.AuthenticateStage": "members.stages.SecondFactorStage"}
        return [ours.get(stage, stage) for stage in super().get_login_stages()]

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("members:profile")

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """Not by a mailed code: whoever forgets their password can reset it."""
        methods = super().get_reauthentication_methods(user)
        return [method for method in methods if method["id"] != "reauthenticate_by_code"]

    def is_reauthentication_required(self, **options: Any) -> bool:
        """Not of an account that has nothing to be asked for, as in the demo."""
        can_be_asked = bool(self.get_reauthentication_methods(self.request.user))
        return can_be_asked and super().is_reauthentication_required(**options)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        """A new address takes over the account, so the link is not enough: by a slip it may have gone to a stranger."""
        if email_address.email != email_address.user.email and request.user != email_address.user:
            messages.info(request, _("Sign in with your present address, and then confirm the new one."))
            raise ImmediateHttpResponse(redirect_to_login(request.path))
        return bool(super().confirm_email(request, email_address))

    def send_notification_mail(
        self, template_prefix: str, user: User, context: dict[str, Any] | None = None, email: str | None = None
    ) -> None:
        if change := CHANGES.get(template_prefix):
            super().send_notification_mail("account/email/change", user, {"change": change, "user": user}, email)

    def format_email_subject(self, subject: str) -> str:
        return f"[{Identity.current()}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth would talk to the mail server inside the request."""
        site = {"name": Identity.current().name, "domain": settings.SITE_URL}
        with writing_to(context["user"]) if "user" in context else nullcontext():
            message = self.render_mail(template_prefix, email, {**context, "email": email, "current_site": site})
        queue_mail(email, message.subject, message.body)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        message_context: dict[str, Any] | None = None,
        **options: Any,
    ) -> None:
        if message_template not in MESSAGES:
            super().add_message(request, level, message_template, message_context, **options)
        elif settings.SENDS_MAIL or "confirmation_sent" not in message_template:
            super().add_message(request, level, message=str(MESSAGES[message_template]) % (message_context or {}))
