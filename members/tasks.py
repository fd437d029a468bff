from django.core.mail import send_mail

from runtime.jobs import durable


@durable("members.deliver_mail", attempts=8)  # retries span more than a day
def deliver_mail(address: str, subject: str, body: str) -> None:
    send_mail(subject, body, None, [address])
