"""Whether a call is ready to be finalised. What is checked of its pictures is in `decks.checks`, as for a draft."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation.models import Call, Picture, Submission
from decks import checks
from decks.checks import Finding
from decks.queries import plan_of
from photocracy.calls.prints import outstanding
from voting.queries import pictures_in, unpublished_round


def selection(call: Call) -> list[Picture]:
    return list(pictures_in(call).with_films().select_related("call", "photographer__user").order_by("pk"))


def unsettled(call: Call, card_count: int) -> list[Finding]:
    """Why the selection cannot be locked, for the print stage or for good."""
    found = []
    if call.takes_pictures:
        found.append(Finding(_("Submissions are still open."), _("Close them early"), _url("call-settings", call)))
    if Submission.objects.filter(photographer__call=call, state=Submission.State.DEVELOPING).exists():
        found.append(
            Finding(_("A scan has arrived, and is still developing."), _("Look again"), _url("finalise", call))
        )
    if unpublished_round(call):
        reason = _("A round of voting has no published result yet.")
        found.append(Finding(reason, _("Go to the vote"), _url("voting:rounds", call)))
    if card_count < call.deck_size:
        reason = ngettext(
            "The deck has %(count)d card, and needs at least %(size)d.",
            "The deck has %(count)d cards, and needs at least %(size)d.",
            card_count,
        )
        remedy = (
            (_("Unlock the selection"), "prints") if call.is_printing else (_("Take more pictures in"), "voting:board")
        )
        found.append(Finding(reason % {"count": card_count, "size": call.deck_size}, remedy[0], _url(remedy[1], call)))
    return found


def obstacles(call: Call, pictures: list[Picture]) -> list[Finding]:
    found = unsettled(call, len(pictures))
    if unpriced := {film.name for picture in pictures for film in picture.films if film.price is None}:
        found.append(checks.without_a_price(unpriced, _url("curation:index-card", call)))
    for picture in pictures:
        if picture.next_image_id:
            reason = (
                _("Picture %(code)s is being developed.")
                if picture.is_developing
                else _("Picture %(code)s failed to develop.")
            )
            url = reverse("curation:picture", args=[picture.pk])
            found.append(Finding(reason % {"code": picture.code}, _("See the picture"), url))
    return found


def warnings(call: Call, pictures: list[Picture]) -> list[Finding]:
    found = []
    if call.is_printing and (count := outstanding(call).count()):
        reason = ngettext(
            "%(count)d print is outstanding. Its card will show the picture as it is now.",
            "%(count)d prints are outstanding. Their cards will show the pictures as they are now.",
            count,
        )
        found.append(Finding(reason % {"count": count}, _("See which"), _url("prints", call)))
    return [*found, *checks.about_the_images(plan_of(call), pictures)]


def _url(view: str, call: Call) -> str:
    return reverse(view, args=[call.slug])
