from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from members.mail import queue_mail
from members.models import Identity, Notification, User
from members.readers import writing_to
from runtime.events import Occurrence, word
from runtime.jobs import durable

LONGEST_SUBJECT = 120


def notify(users: Iterable[User], occurrence: Occurrence, path: str) -> None:
    """Tell each of them once, in the ways that they have not turned off. `path` is the page that it is about."""
    people = {user for user in users if user.is_active}
    Notification.objects.bulk_create(
        Notification(user=user, path=path, **occurrence) for user in people if user.notified_on_site
    )
    if settings.SENDS_MAIL and (readers := [user.pk for user in people if user.notified_by_mail]):
        mail_notification.enqueue(readers, occurrence, path)


@durable("members.mail_notification")
@transaction.atomic
def mail_notification(user_ids: list[int], occurrence: Occurrence, path: str) -> None:
    """Each mail is a job of its own, so that one bad address holds up no other."""
    settings_link = settings.SITE_URL + reverse("members:notifications")
    site = Identity.current()
    for user in User.objects.filter(pk__in=user_ids, notified_by_mail=True):
        with writing_to(user):
            text, footer = word(occurrence), _("To turn these mails off: %(link)s") % {"link": settings_link}
            subject = f"[{site}] {Truncator(text).chars(LONGEST_SUBJECT)}"
        queue_mail(user.email, subject, f"{text}\n\n{settings.SITE_URL}{path}\n\n-- \n{footer}\n")
