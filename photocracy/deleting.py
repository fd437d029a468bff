"""A trial or a mistake can be deleted, as long as nobody else has pictures or games in it."""

import posixpath

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import live_group, lock
from curation.models import Membership, Scan, Upload
from decks import cleanup
from decks.actions import exports
from decks.actions.publishing import lock_deck
from decks.models import Card, Deck, Edition, Export, Import, Plan, State
from decks.queries import plan_of
from games.models import Seat, Table
from members.models import User
from members.notifications import notify
from runtime import files
from runtime.live import announce
from runtime.refusals import Refused


def why_call_stays(organiser: Membership) -> str:
    call = organiser.call
    scans = Scan.objects.filter(photographer__call=call, borrowed="")  # an edition keeps those that it lent
    arriving = Upload.objects.filter(photographer__call=call).exclude(state=Upload.State.REFUSED)
    if call.is_final:
        return _("This call stays, since a deck was made from it.")
    if scans.exclude(photographer=organiser).exists() or arriving.exclude(photographer=organiser).exists():
        return _("This call cannot be deleted, since other people have submitted pictures to it.")
    if arriving.filter(state=Upload.State.DEVELOPING).exists():
        return _("This call can be deleted once your scans have been developed.")
    return ""


@transaction.atomic
def delete_call(organiser: Membership) -> None:
    call = lock(organiser.call, while_printing=True)
    if reason := why_call_stays(organiser):
        raise Refused(reason)
    scans = list(Scan.objects.filter(photographer__call=call))
    folders = [
        *(scan.folder for scan in scans),
        *(posixpath.dirname(picture.folder) for picture in call.pictures.only("developed_revision")),
        *(upload.folder for upload in Upload.objects.filter(photographer__call=call)),
    ]
    files.delete_folders.enqueue(folders)
    cleanup.forget_borrowed([scan.borrowed for scan in scans])
    cleanup.forget_artwork.enqueue(plan_of(call).artwork)
    others = User.objects.filter(memberships__in=call.memberships.active().exclude(pk=organiser.pk))
    notify(others, _("%(name)s has deleted the call “%(call)s”.") % {"name": organiser, "call": call}, reverse("home"))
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
    for order in Import.objects.filter(draft__deck=deck):
        cleanup.drop_chunks(order)
    for artwork in set(Edition.with_drafts.filter(deck=deck).values_list("artwork", flat=True)):
        cleanup.forget_artwork.enqueue(artwork)
    files_ids = set(Card.objects.filter(edition__deck=deck).values_list("files_id", flat=True))
    cleanup.forget_cards.enqueue(sorted(map(str, files_ids)))
    for table in held:
        announce(table.group, version=table.version + 1)
    text = _("%(name)s has deleted the deck “%(deck)s”.") % {"name": user, "deck": deck}
    notify(deck.organisers.exclude(pk=user.pk), text, reverse("decks:decks"))
    tables.delete()
    deck.delete()
