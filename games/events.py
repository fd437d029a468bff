"""What this app tells people."""

from django.utils.translation import gettext_lazy as _

from runtime.events import Event

YOUR_MOVE_DUE = Event(
    "your_move.due", _("Your move in %(game)s with “%(deck)s”. After %(deadline)s a bot stands in for you.")
)
