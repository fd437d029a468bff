"""What this app writes in a call's log, after the actor's name, and what it tells people."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from runtime.events import Event

DEADLINE_ANNOUNCED = Event("deadline.announced", _("“%(call)s” has a new deadline for pictures: %(when)s."))
EARLY_CLOSE_ANNOUNCED = Event("early_close.announced", _("Submissions to “%(call)s” have closed early."))
CARDS_CARRIED_OVER = Event(
    "cards.carried_over", _("brought in the cards, prices and members of “%(deck)s”, edition %(number)d.")
)
DECK_GROWING = Event("deck.growing", _("“%(deck)s” is growing. The call “%(call)s” is open for your pictures."))
PRINTING_BEGUN = Event("printing.begun", _("locked the selection and began the print stage."))
YOUR_PRINTS_WANTED = Event(
    "your_prints.wanted", _("Your pictures are in the deck of “%(call)s”. See which negatives to print.")
)
SELECTION_UNLOCKED = Event("selection.unlocked", _("unlocked the selection and went back to the discussion."))
DECK_FINALISED = Event(
    "deck.finalised",
    ngettext_lazy("finalised the deck, with %(count)d card.", "finalised the deck, with %(count)d cards.", "count"),
)
DECK_READY_TO_PLAY = Event("deck.ready_to_play", _("The deck “%(deck)s” is final. Come and play."))
CALL_DELETED = Event("call.deleted", _("%(name)s has deleted the call “%(call)s”."))
DECK_DELETED = Event("deck.deleted", _("%(name)s has deleted the deck “%(deck)s”."))
CALL_DELETED_BY_OWNER = Event("call.deleted_by_owner", _("The site's owner has deleted the call “%(call)s”."))
DECK_HIDDEN = Event("deck.hidden", _("The site's owner has hidden the deck “%(deck)s” from all but its own people."))
DECK_ORGANISER_APPOINTED = Event(
    "deck.organiser_appointed", _("The site's owner has made %(name)s an organiser of the deck “%(deck)s”.")
)
DECK_TAKEN_DOWN = Event("deck.taken_down", _("The site's owner has taken down the pictures of the deck “%(deck)s”."))
OWNER_NAMED = Event("owner.named", _("%(owner)s has made %(name)s an owner of this site."))
OWNER_STEPPED_DOWN = Event("owner.stepped_down", _("%(owner)s has stepped down as an owner of this site."))
OWNER_REMOVED = Event("owner.removed", _("%(owner)s has removed %(name)s as an owner of this site."))
RESET_LINK_MADE = Event(
    "reset_link.made", _("%(owner)s, an owner of this site, has made a link that resets your password.")
)
SECOND_FACTOR_DROPPED = Event(
    "second_factor.dropped", _("%(owner)s, an owner of this site, has turned your two-factor sign-in off.")
)
