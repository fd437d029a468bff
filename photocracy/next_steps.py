"""What a call needs of one person now, for its overview and the home page."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation.models import Membership, Phase
from photocracy.prints import outstanding
from voting import queries as voting


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    action: str
    url: str


def next_step(member: Membership) -> Step:
    if member.call.is_final:
        deck = member.call.edition.deck
        return Step(_("The deck is ready"), _("See the cards, and play."), _("See the deck"), deck.get_absolute_url())
    if step := _in_a_round(member):
        return step
    return {
        Phase.SUBMISSIONS: _submitting,
        Phase.VOTING: _before_a_round,
        Phase.DISCUSSION: _discussing,
        Phase.PRINTING: _printing,
    }[member.call.phase](member)


def _url(view: str, member: Membership) -> str:
    return reverse(view, args=[member.call.slug])


def _submitting(member: Membership) -> Step:
    url = _url("curation:my-pictures", member)
    if count := member.pictures.submitted().count():
        title = ngettext("You have submitted %d picture", "You have submitted %d pictures", count) % count
        return Step(title, _("Add as many as you like until the deadline."), _("Submit more"), url)
    text = _("Drop in a roll as it came from the scanner. Negatives are developed for you.")
    return Step(_("Submit your pictures"), text, _("Submit pictures"), url)


def _in_a_round(member: Membership) -> Step | None:
    if not (round := voting.unpublished_round(member.call)):
        return None
    url = _url("voting:rounds", member)
    if not voting.open_round(member.call):
        if member.is_curator:
            return Step(_("The vote has closed"), _("Look at the outcome, and publish it."), _("See the outcome"), url)
        return Step(_("The vote has closed"), _("A curator will publish the result."), _("Go to the vote"), url)
    progress = voting.progress(round, member)
    if progress is None:
        return Step(_("The vote is open"), _("You are not among this round's voters."), _("Go to the vote"), url)
    text = _("You have judged %(done)d of %(total)d pictures.") % {"done": progress.done, "total": progress.total}
    if progress.done < progress.total:
        return Step(_("The vote is open"), text, _("Vote now"), round.get_absolute_url())
    return Step(_("Thank you for voting"), text, _("Go to the vote"), url)


def _before_a_round(member: Membership) -> Step:
    if member.is_curator:
        text = _("Submissions have closed, and the members are waiting to vote.")
        return Step(_("Open the vote"), text, _("Set up the vote"), _url("voting:rounds", member))
    text = _("A curator will open the vote. Until the deck is final you can still mend your pictures.")
    return Step(_("Submissions have closed"), text, _("See my pictures"), _url("curation:my-pictures", member))


def _discussing(member: Membership) -> Step:
    count, size = voting.pictures_in(member.call).count(), member.call.deck_size
    text = _("%(count)d cards are in, of at least %(size)d.") % {"count": count, "size": size}
    if count >= size and member.is_organiser:
        return Step(_("The deck is full"), text, _("Finalise the deck"), _url("finalise", member))
    title = _("Help to fill the deck") if count < size else _("The deck is full")
    return Step(title, text, _("Go to the board"), _url("voting:board", member))


def _printing(member: Membership) -> Step:
    waiting, url = outstanding(member.call), _url("prints", member)
    if own := waiting.filter(photographer=member).count():
        title = ngettext("You have %d print to make", "You have %d prints to make", own) % own
        return Step(title, _("Print each negative, and upload a scan of the print."), _("See my list"), url)
    if count := waiting.count():
        text = ngettext("%d print is outstanding.", "%d prints are outstanding.", count) % count
        return Step(_("The photographers are in the darkroom"), text, _("See the prints"), url)
    if member.is_organiser:
        return Step(_("Every print is in"), _("Check the cards."), _("Finalise the deck"), _url("finalise", member))
    return Step(_("Every print is in"), _("An organiser will finalise the deck."), _("See the prints"), url)
