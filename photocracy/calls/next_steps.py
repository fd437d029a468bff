"""What a call needs of one person now, for its overview and the home page."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Literal

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation import sheets
from curation.models import Membership, Phase
from photocracy.calls.prints import outstanding
from runtime.refusals import Refused
from voting import queries as voting
from voting.access import require_confirmed_address


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    action: str
    url: str
    is_due: bool = False  # the call is waiting for this person, as against their waiting for it
    until: datetime | None = None
    topic: Literal["invitation", "shortage"] | None = None  # what the overview then need not say a second time


def next_step(member: Membership) -> Step:
    if member.call.is_final:
        deck = member.call.edition.deck
        return Step(_("The deck is ready"), _("See the cards, and play."), _("See the deck"), deck.get_absolute_url())
    if step := _on_the_sheet(member) or _in_a_round(member):
        return step
    return {
        Phase.SUBMISSIONS: _submitting,
        Phase.VOTING: _before_a_round,
        Phase.DISCUSSION: _discussing,
        Phase.PRINTING: _printing,
    }[member.call.phase](member)


def _url(view: str, member: Membership) -> str:
    return reverse(view, args=[member.call.slug])


def _on_the_sheet(member: Membership) -> Step | None:
    """While a whole roll waits. Whoever has submitted some of one has chosen."""
    chosen_from = member.pictures.exclude(image__frame__roll=None).values("image__frame__roll")
    if not (count := sheets.waiting(member).exclude(roll__in=chosen_from).count()):
        return None
    title = ngettext("%d frame is not submitted", "%d frames are not submitted", count) % count
    text = _("Only you see your contact sheet. Tick the keepers there, and submit them.")
    url = _url("curation:my-pictures", member)
    return Step(title, text, _("Choose the keepers"), url, is_due=True, until=sheets.last_moment(member))


def _submitting(member: Membership) -> Step:
    call, url = member.call, _url("curation:my-pictures", member)
    step = partial(Step, until=call.deadline)
    if member.is_organiser and call.invitation and not call.memberships.active().exclude(pk=member.pk).exists():
        text = _("Nobody has joined yet. Send people the link, by mail or in the club's chat.")
        url = _url("curation:people", member)
        return step(_("Invite your club"), text, _("Invite people"), url, is_due=True, topic="invitation")
    if count := member.pictures.submitted().filter(carried=None).count():
        title = ngettext("You have submitted %d picture", "You have submitted %d pictures", count) % count
        if not call.has_place_for(member):
            return step(title, _("That is the limit. You can swap them until the deadline."), _("See my pictures"), url)
        text = _("Add as many as you like until the deadline.")
        if call.picture_limit:
            text = _("You can have up to %(limit)d in this call.") % {"limit": call.picture_limit}
        return step(title, text, _("Submit more"), url)
    text = _("Drop in a roll as it came from the scanner: negatives are developed for you. You can vote without any.")
    return step(_("Submit your pictures"), text, _("Submit pictures"), url, is_due=True)


def _in_a_round(member: Membership) -> Step | None:
    if not (round := voting.unpublished_round(member.call)):
        return None
    url = _url("voting:rounds", member)
    if not round.is_open:
        if member.is_curator:
            text = _("Look at the outcome, and publish it.")
            return Step(_("The vote has closed"), text, _("See the outcome"), url, is_due=True)
        return Step(_("The vote has closed"), _("A curator will publish the result."), _("Go to the vote"), url)
    step = partial(Step, until=round.closes_at)
    progress = voting.progress(round, member)
    if progress is None:
        return step(_("The vote is open"), _("You are not among this round's voters."), _("Go to the vote"), url)
    text = ngettext(
        "You have voted on %(done)d of %(total)d picture.",
        "You have voted on %(done)d of %(total)d pictures.",
        progress.total,
    ) % {"done": progress.done, "total": progress.total}
    if progress.done >= progress.total:
        return step(_("Thank you for voting"), text, _("Go to the vote"), url)
    try:
        require_confirmed_address(member)
    except Refused:
        text = _("Anyone can join this call, so it takes your votes once your email address is confirmed.")
        return step(_("The vote is open"), text, _("Confirm your address"), reverse("account_email"), is_due=True)
    return step(_("The vote is open"), text, _("Vote now"), round.get_absolute_url(), is_due=True)


def _before_a_round(member: Membership) -> Step:
    if member.is_curator and (count := member.call.pictures.submitted().count()) < member.call.deck_size:
        return _short_of_pictures(member, count)
    if member.is_curator:
        text = _("Submissions have closed, and the members are waiting to vote.")
        return Step(_("Open the vote"), text, _("Set up the vote"), _url("voting:rounds", member), is_due=True)
    text = _("A curator will open the vote. Until the deck is final you can still mend your pictures.")
    return Step(_("Submissions have closed"), text, _("See my pictures"), _url("curation:my-pictures", member))


def _short_of_pictures(curator: Membership, count: int) -> Step:
    title = _("There are too few pictures")
    text = ngettext(
        "The call has %(count)d picture, and a deck needs %(size)d. A later deadline reopens submissions.",
        "The call has %(count)d pictures, and a deck needs %(size)d. A later deadline reopens submissions.",
        count,
    ) % {"count": count, "size": curator.call.deck_size}
    if curator.is_organiser:
        url = _url("call-settings", curator) + "#id_deadline"
        return Step(title, text, _("Reopen submissions"), url, is_due=True, topic="shortage")
    return Step(title, text, _("Find an organiser"), _url("curation:people", curator), topic="shortage")


def _discussing(member: Membership) -> Step:
    count, size = voting.pictures_in(member.call).count(), member.call.deck_size
    text = ngettext(
        "%(count)d picture is in, and the deck needs at least %(size)d.",
        "%(count)d pictures are in, and the deck needs at least %(size)d.",
        count,
    ) % {"count": count, "size": size}
    if count >= size and member.is_organiser:
        return Step(_("The deck is full"), text, _("Finalise the deck"), _url("finalise", member), is_due=True)
    title = _("Help to fill the deck") if count < size else _("The deck is full")
    return Step(title, text, _("Go to the board"), _url("voting:board", member), is_due=count < size)


def _printing(member: Membership) -> Step:
    waiting, url = outstanding(member.call), _url("prints", member)
    if own := waiting.filter(photographer=member).count():
        title = ngettext("You have %d print to make", "You have %d prints to make", own) % own
        text = _("Print each negative, and upload a scan of the print.")
        return Step(title, text, _("See my list"), url, is_due=True)
    if count := waiting.count():
        text = ngettext("%d print is outstanding.", "%d prints are outstanding.", count) % count
        return Step(_("The photographers are in the darkroom"), text, _("See the prints"), url)
    if member.is_organiser:
        url = _url("finalise", member)
        return Step(_("Every print is in"), _("Check the cards."), _("Finalise the deck"), url, is_due=True)
    return Step(_("Every print is in"), _("An organiser will finalise the deck."), _("See the prints"), url)
