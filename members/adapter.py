from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from members.mail import queue_mail
from members.policy import may_sign_up


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth would talk to the mail server inside the request."""
        site = {"name": "Photocracy", "domain": settings.SITE_URL}
        message = self.render_mail(template_prefix, email, {**context, "email": email, "current_site": site})
        queue_mail(email, message.subject, message.body)
