from django.conf import settings
from django.http import HttpRequest

from members import tasks


def queue_mail(address: str, subject: str, body: str) -> None:
    """Send a plain-text mail from a job. On a site without a mail server this does nothing."""
    if settings.SENDS_MAIL:
        tasks.deliver_mail.enqueue(address, " ".join(subject.split()), body)


def mail_context(request: HttpRequest) -> dict[str, bool]:
    return {"site_sends_mail": settings.SENDS_MAIL}
