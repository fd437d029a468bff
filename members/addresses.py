"""An account has one email address. A confirmed one gives way only to another that is confirmed."""

from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from members.models import User


def has_address_to_confirm(user: User) -> bool:
    return settings.SENDS_MAIL and EmailAddress.objects.filter(user=user, verified=False).exists()


@transaction.atomic
def replace_unconfirmed(request: HttpRequest, user: User, email_address: EmailAddress, **_signal: Any) -> None:
    """allauth would keep both where there is no mail, and elsewhere leave the account with none until it confirms."""
    if settings.SENDS_MAIL and EmailAddress.objects.get_verified(user):
        return
    EmailAddress.objects.filter(user=user).exclude(pk=email_address.pk).delete()
    email_address.set_as_primary()
    messages.success(request, _("Your address is changed."))
