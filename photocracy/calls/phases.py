"""A call's phases as its overview shows them: each with its date if it has one, or else with what it is for."""

from django.utils.translation import gettext as _

from curation.models import Call, Phase
from runtime.locales import day


def phases_of(call: Call) -> dict[Phase, str]:
    deadline = {"day": day(call.deadline)}
    phases = {
        Phase.SUBMISSIONS: (_("Until %(day)s") if call.takes_pictures else _("Closed %(day)s")) % deadline,
        Phase.VOTING: _voting(call),
        Phase.DISCUSSION: _("Fill the deck together"),
        Phase.PRINTING: _("Cards from real prints"),
        Phase.FINAL: _final(call),
    }
    if not (call.print_size or call.is_printing):
        del phases[Phase.PRINTING]
    return phases


def _voting(call: Call) -> str:
    round = call.rounds.last()
    if round is None or (round.published_at and call.takes_pictures):
        return _("Everybody votes, blind")
    if round.published_at:
        return _("Result %(day)s") % {"day": day(round.published_at)}
    return (_("Until %(day)s") if round.is_open else _("Closed %(day)s")) % {"day": day(round.closes_at)}


def _final(call: Call) -> str:
    if call.is_final and (published_at := call.edition.published_at):
        return _("Published %(day)s") % {"day": day(published_at)}
    return _("Print it, and play")
