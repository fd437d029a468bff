"""Tells a service that is away, which passes, from a fault in the work itself, which does not."""

import errno
import smtplib
import socket
from sqlite3 import SQLITE_BUSY, SQLITE_CANTOPEN, SQLITE_FULL, SQLITE_IOERR

import redis
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

NO_ROOM = {errno.ENOSPC, errno.EDQUOT}
NO_ROUTE = {errno.ENETUNREACH, errno.EHOSTUNREACH}
UNREACHABLE = (ConnectionError, TimeoutError, socket.gaierror, smtplib.SMTPServerDisconnected, smtplib.SMTPConnectError)


class StorageAway(OSError):
    """The file store does not answer."""


def explain(error: BaseException) -> str | None:
    """A sentence for the person affected, or None if this is no outage."""
    sqlite_code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    os_code = error.errno if isinstance(error, OSError) else None
    if sqlite_code == SQLITE_FULL or os_code in NO_ROOM:
        return _("The site's disk is full, so this could not be saved. Tell its owner, and try again later.")
    if isinstance(error, StorageAway):
        return _("The site cannot reach its file store just now. Try again in a moment.")
    if isinstance(error, OperationalError | InterfaceError):
        is_passing = sqlite_code in {
            0,
            SQLITE_BUSY,
            SQLITE_CANTOPEN,
            SQLITE_IOERR,
        }  # SQLite calls bad SQL "operational"
        return _("The site cannot use its database just now. Try again in a moment.") if is_passing else None
    if isinstance(error, (redis.ConnectionError, redis.TimeoutError, *UNREACHABLE)) or os_code in NO_ROUTE:
        return _("A service that the site needs is away just now. Try again in a moment.")
    return None
