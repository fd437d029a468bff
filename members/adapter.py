from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings

from members.mail import queue_mail


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth would talk to the mail server inside the request."""
        site = {"name": "Photocracy", "domain": settings.SITE_URL}
        message = self.render_mail(template_prefix, email, {**context, "email": email, "current_site": site})
        queue_mail(email, message.subject, message.body)
