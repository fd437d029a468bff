"""A trial or a mistake can be deleted, as long as nobody else has pictures or games in it."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import live_group, lock
from curation.models import Membership, Picture, Submission
from curation.sheets import rolls_of
from decks import cleanup, plates
from decks.actions import exports
from decks.actions.publishing import lock_deck
from decks.models import Deck, Edition, Export, Import, Plan, State
from decks.queries import plan_of
from games.models import Seat, Table
from images import rolls, sweeping, uploads
from images.models import Upload
from members.models import User
from members.notifications import notify
from photocracy import events
from runtime.live import announce
from runtime.refusals import Refused


def why_call_stays(organiser: Membership) -> str:
    call = organiser.call
    pictures = call.pictures.filter(carried=None)  # an edition keeps those that it lent
    arriving = Submission.objects.filter(photographer__call=call, state__in=uploads.UNFINISHED)
    if call.is_final:
        return _("This call stays, since a deck was made from it.")
    if pictures.exclude(photographer=organiser).exists() or arriving.exclude(photographer=organiser).exists():
        return _("This call cannot be deleted, since other people have submitted pictures to it.")
    if arriving.filter(state=Upload.State.DEVELOPING).exists():
        return _("This call can be deleted once your scans have been developed.")
    return ""


@transaction.atomic
def delete_call(organiser: Membership) -> None:
    call = lock(organiser.call, while_printing=True)
    if reason := why_call_stays(organiser):
        raise Refused(reason)
    uploads.discard(Submission.objects.filter(photographer__call=call))
    if not organiser.user.is_active:  # so nobody could see their rolls, or delete them
        shown_elsewhere = Picture.objects.exclude(call=call).filter(image__frame__roll=OuterRef("pk"))
        rolls.discard(rolls_of(organiser).exclude(Exists(shown_elsewhere)))
    sweeping.sweep.enqueue()
    cleanup.forget_artwork.enqueue(plan_of(call).artwork)
    others = User.objects.filter(memberships__in=call.memberships.active().exclude(pk=organiser.pk))
    notify(others, events.CALL_DELETED(name=organiser, call=call), reverse("home"))
    announce(live_group(call.pk))
    call.delete()


def why_deck_stays(deck: Deck, user: User) -> str:
    if deck.editions.exclude(call=None).exists() or Plan.objects.filter(follows__deck=deck).exists():
        return _("This deck cannot be deleted, since a call made it or is adding to it.")
    if Seat.objects.filter(table__edition__deck=deck).exclude(Q(user=user) | Q(is_bot=True)).exists():
        return _("This deck cannot be deleted, since other people have played with it.")
    if Import.objects.filter(draft__deck=deck, state=State.WORKING).exists():
        return _("Pictures are still being added. Look again in a moment.")
    return ""


@transaction.atomic
def delete_deck(deck: Deck, user: User) -> None:
    deck = lock_deck(deck.pk)
    tables = Table.objects.filter(edition__deck=deck)
    held = list(tables.select_for_update(of=["self"]).order_by("pk"))  # so that nobody sits down meanwhile
    if reason := why_deck_stays(deck, user):
        raise Refused(reason)
    for export in Export.objects.filter(edition__deck=deck):
        exports.delete(export)
    uploads.discard(Upload.objects.filter(imports__draft__deck=deck))
    for artwork in set(Edition.with_drafts.filter(deck=deck).values_list("artwork", flat=True)):
        cleanup.forget_artwork.enqueue(artwork)
    sweeping.sweep.enqueue()
    plates.sweep.enqueue()
    for table in held:
        announce(table.group, version=table.version + 1)
    news = events.DECK_DELETED(name=user, deck=deck)
    notify(deck.organisers.exclude(pk=user.pk), news, reverse("decks:decks"))
    tables.delete()
    deck.delete()
