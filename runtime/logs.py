import logging
import re

# Links that let their holder in, and the passwords in a service's address.
SECRETS = re.compile(r"(/invitations/|/site/setup/|/reset/key/|/confirm-email/)[^/\s]+|(://[^/\s:@]*:)[^/\s@]+(?=@)")


class DiscreetFormatter(logging.Formatter):
    """Logs get passed around when something is wrong, so they hold nothing that opens a door."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(lambda found: f"{found[1] or found[2]}…", super().format(record))
