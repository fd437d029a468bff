"""What this app tells people."""

from django.utils.translation import gettext_lazy as _

from runtime.events import Event

DISK_FULL = Event(
    "disk.full", _("Uploads are being stopped, because the site's disk is too full for them. Make room on it.")
)
