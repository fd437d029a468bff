"""docs/guides/members.md says what goes and what stays."""

from uuid import uuid4

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import live_group
from curation.actions.pictures import tell_of_withdrawal
from curation.film_index import ERASED
from curation.models import Call, Membership, Picture, Print, Role, Standing
from decks.models import Card, Deck
from images import rolls, takedowns, uploads
from images.models import Upload
from members.models import User
from runtime.live import announce
from runtime.refusals import Refused
from voting.actions import drop_open_votes
from voting.models import Comment, Panel, Stance


def calls_to_hand_over(user: User) -> list[Call]:
    """Those that would be left with members and no organiser."""
    others = Membership.objects.active().exclude(user=user)
    organised = Call.objects.filter(memberships__in=user.memberships.active().filter(role=Role.ORGANISER))
    left = organised.filter(pk__in=others.values("call"))
    return list(left.exclude(pk__in=others.filter(role=Role.ORGANISER).values("call")))


def decks_left_to_the_owner(user: User) -> list[Deck]:
    """Those that nobody else organises or would inherit. The site's owner then looks after them, and so sees them."""
    decks = user.organised_decks.order_by("title")
    return [deck for deck in decks if not (deck.organisers.exclude(pk=user.pk).exists() or _heirs(deck, user))]


def _heirs(deck: Deck, leaving: User) -> list[int]:
    organisers = Membership.objects.active().filter(call__edition__deck=deck, role=Role.ORGANISER)
    return list(organisers.exclude(user=leaving).values_list("user", flat=True))


@transaction.atomic
def delete_account(user: User) -> None:
    # Finalising, and another organiser's leaving, take these locks too.
    list(Call.objects.select_for_update(no_key=True).filter(pk__in=user.memberships.values("call")).order_by("pk"))
    if User.objects.select_for_update(no_key=True).get(pk=user.pk).is_owner:  # naming an owner takes this lock
        raise Refused(_("An owner's account cannot be deleted. Name another owner, and step down first."))
    if calls := calls_to_hand_over(user):
        raise Refused(_("Appoint another organiser first, in: %(calls)s.") % {"calls": ", ".join(map(str, calls))})
    for member in user.memberships.select_related("call"):
        drop_open_votes(member)
        tell_of_withdrawal(member, member.pictures.submitted().filter(carried=None).count())
        announce(live_group(member.call_id))
    _give_up_pictures(user)
    _erase_words(user)
    _empty(user)


def _give_up_pictures(user: User) -> None:
    """All but the images that are on cards. The sweep takes what nothing shows any longer."""
    pictures = Picture.objects.filter(photographer__user=user)
    Print.objects.filter(picture__in=pictures).delete()
    gone = {"status": Picture.Status.WITHDRAWN, "next_image": None, **ERASED}
    for picture in pictures.exclude(image__frame__images__cards__isnull=False):
        Picture.objects.filter(pk=picture.pk).update(image=takedowns.new_blank(), **gone)
    user.images.update(previous=None)
    user.scans.update(file_name="", sha256="")
    uploads.discard(Upload.objects.filter(owner=user, imports=None))
    rolls.discard(user.rolls.all())


def _erase_words(user: User) -> None:
    Comment.objects.filter(author__user=user).update(state=Comment.State.DELETED, text="")
    Panel.objects.filter(comment__author__user=user).delete()
    Stance.objects.filter(member__user=user).delete()
    user.remarks.all().delete()
    user.notifications.all().delete()


def _empty(user: User) -> None:
    """The row stays, since published results were counted from its votes."""
    user.memberships.update(standing=Standing.REMOVED, role=Role.MEMBER)
    user.joined_decks.clear()
    for deck in user.organised_decks.all():
        deck.organisers.remove(user)
        if not deck.organisers.exists():
            deck.organisers.add(*_heirs(deck, user))
    Card.objects.filter(account=user).update(account=None)
    EmailAddress.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    user.email, user.display_name, user.time_zone = f"{uuid4().hex}@deleted.invalid", _("A former member"), "UTC"
    user.is_active, user.deleted_at, user.last_login = False, timezone.now(), None
    user.language = user.browser_language = ""
    user.set_unusable_password()
    user.save()
