"""The writes that span apps."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation.actions import calls, people
from curation.actions.bookkeeping import live_group, lock, log
from curation.models import Call, Membership, Phase, Picture
from decks.actions import publish
from decks.models import Deck, Edition
from members.models import User
from members.notifications import notify
from runtime.live import announce
from runtime.refusals import Refused
from voting import actions as voting
from voting.queries import pictures_in, unpublished_round


@dataclass(frozen=True)
class Obstacle:
    """Why a deck cannot be finalised yet, and where to mend that."""

    reason: str
    remedy: str
    url: str


@transaction.atomic
def open_call(user: User, **settings: Any) -> Membership:
    organiser = calls.open_call(user, **settings)
    voting.remind_of_deadline(organiser.call)
    return organiser


@transaction.atomic
def change_call(organiser: Membership, **settings: Any) -> None:
    call = calls.change_call(organiser, **settings)
    if call.deadline != organiser.call.deadline:
        voting.remind_of_deadline(call)


@transaction.atomic
def remove_member(organiser: Membership, member: Membership, *, ban: bool) -> None:
    people.remove(organiser, member, ban=ban)
    voting.drop_open_votes(member)


@transaction.atomic
def finalise(organiser: Membership, deck: Deck) -> Edition:
    call = lock(organiser.call)
    pictures = selection(call)
    if found := obstacles(call, pictures):
        raise Refused(" ".join(obstacle.reason for obstacle in found))
    edition = publish(deck, call, pictures)
    call.stage = Phase.FINAL
    call.save(update_fields=["stage"])
    log(organiser, _("finalised the deck, with %(count)d cards.") % {"count": len(pictures)})
    others = User.objects.filter(memberships__in=call.memberships.active().exclude(pk=organiser.pk))
    notify(others, _("The deck “%(deck)s” is final. Come and play.") % {"deck": deck}, deck.get_absolute_url())
    announce(live_group(call.pk))
    return edition


def selection(call: Call) -> list[Picture]:
    return list(pictures_in(call).with_films().select_related("call", "photographer__user").order_by("pk"))


def obstacles(call: Call, pictures: list[Picture]) -> list[Obstacle]:
    found = []

    def add(reason: str, remedy: str, view: str, argument: object = call.slug) -> None:
        found.append(Obstacle(reason, remedy, reverse(view, args=[argument])))

    if call.takes_pictures:
        add(_("Submissions are still open."), _("Close them early"), "call-settings")
    if unpublished_round(call):
        add(_("A round of voting has no published result yet."), _("Go to the vote"), "voting:rounds")
    if len(pictures) < call.deck_size:
        reason = _("The deck has %(count)d cards, and needs at least %(size)d.")
        add(reason % {"count": len(pictures), "size": call.deck_size}, _("Take more pictures in"), "voting:board")
    if unpriced := sorted({film.name for picture in pictures for film in picture.films if film.price is None}):
        reason = ngettext("This film has no price: %s.", "These films have no price: %s.", len(unpriced))
        add(reason % ", ".join(unpriced), _("Price the films"), "curation:index-card")
    for picture in pictures:
        if picture.developed_revision < picture.revision:
            reason = (
                _("Picture %s is being developed.") if picture.is_developing else _("Picture %s failed to develop.")
            )
            add(reason % picture.code, _("See the picture"), "curation:picture", picture.pk)
    return found
