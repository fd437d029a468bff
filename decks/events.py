"""What this app tells people."""

from django.utils.translation import gettext_lazy as _

from runtime.events import Event

GROWING_CALL_CLOSED = Event(
    "growing_call.closed",
    _("“%(deck)s” is now private, so people join the call “%(call)s” by its invitation link only."),
)
YOU_BECAME_DECK_ORGANISER = Event("you.became_deck_organiser", _("You are now an organiser of the deck “%(deck)s”."))
YOUR_CARD_TAKEN_DOWN = Event(
    "your_card.taken_down",
    _("An organiser of “%(deck)s” has taken down your picture on card %(number)d. Your scan stays yours."),
)
EXPORT_READY = Event("export.ready", _("%(file)s is ready to download."))
