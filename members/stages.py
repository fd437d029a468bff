"""The steps of signing in, where allauth's need mending."""

from allauth.mfa.models import Authenticator
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _


class SecondFactorStage(AuthenticateStage):  # type: ignore[misc]
    def is_resumable(self, request: HttpRequest) -> bool:
        """Not once it is turned off, or the prompt and the sign-in page would send them to each other for ever."""
        if is_mfa_enabled(self.login.user, [Authenticator.Type.TOTP]):
            return True
        self.abort()
        messages.info(request, _("Two-factor sign-in has been turned off. Your password alone signs you in."))
        return False
