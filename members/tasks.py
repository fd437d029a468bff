from django.core.mail import send_mail

from runtime.jobs import durable
from runtime.models import Lane


@durable("members.deliver_mail", lane=Lane.MAIL, attempts=8)  # retries span more than a day
def deliver_mail(address: str, subject: str, body: str) -> None:
    send_mail(subject, body, None, [address])
