"""Sends mail, and says of each failure whether to wait, to try again or to give up: see `runtime.jobs`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPResponseException
from socket import socket
from typing import cast

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from runtime.jobs import PermanentFailure

ANSWER_SECONDS = 600  # RFC 5321, 4.5.3.2.6: a server may take this long over a mail that it goes on to deliver


class Unconfirmed(Exception):
    """The server may have the mail all the same. So this is no outage, which would send it again without end."""


class PatientBackend(EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            with _refusals_final():
                self.open()
                with self._waiting_for_the_answer():
                    return super().send_messages(email_messages)
        finally:
            with suppress(OSError):  # a failed goodbye does not unsend a mail
                self.close()

    @contextmanager
    def _waiting_for_the_answer(self) -> Iterator[None]:
        assert self.connection is not None
        self.connection.ehlo_or_helo_if_needed()  # silence up to here is an outage: nothing has been sent
        line = cast(socket, self.connection.sock)
        line.settimeout(ANSWER_SECONDS)
        try:
            yield
        except (SMTPResponseException, SMTPRecipientsRefused):
            raise
        except OSError as error:
            raise Unconfirmed(str(error)) from error
        finally:
            with suppress(OSError):  # it has hung up
                line.settimeout(self.timeout)


@contextmanager
def _refusals_final() -> Iterator[None]:
    """SMTP's 5xx means "do not ask again". A wrong password is the exception, since the owner can mend it."""
    try:
        yield
    except SMTPRecipientsRefused as error:
        if all(code >= 500 for code, _words in error.recipients.values()):
            raise PermanentFailure(f"The mail server refuses the address: {error}") from error
        raise
    except SMTPResponseException as error:
        if error.smtp_code >= 500 and not isinstance(error, SMTPAuthenticationError):
            raise PermanentFailure(f"The mail server refuses: {error}") from error
        raise
