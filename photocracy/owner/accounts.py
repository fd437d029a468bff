"""What an owner does to accounts. Owners are equals, and a site always keeps one who can sign in."""

from typing import Any

from allauth.mfa.models import Authenticator
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from members.models import User
from members.notifications import notify
from members.owner import reset_path
from photocracy import events
from photocracy.owner import abandoned
from runtime.refusals import Refused


@transaction.atomic
def change(owner: User, person: User, **changes: Any) -> None:
    is_locking_out = changes.get("is_active") is False
    if person in _lock_owners(owner, person) and is_locking_out:
        raise Refused(_("An owner cannot be locked out."))
    User.objects.filter(pk=person.pk, deleted_at=None).update(**changes)
    if is_locking_out:
        abandoned.revoke_invitations(person)


@transaction.atomic
def name_owner(owner: User, person: User) -> None:
    owners = _lock_owners(owner, person)
    if person in owners:
        return
    if not User.objects.filter(pk=person.pk, is_active=True).update(is_owner=True):
        raise Refused(_("Somebody who is locked out cannot be an owner."))
    news = events.OWNER_NAMED(owner=owner, name=person)
    notify({*owners, person} - {owner}, news, reverse("owner:accounts"))


@transaction.atomic
def dismiss_owner(owner: User, person: User) -> None:
    """`person` may be the owner who asks."""
    owners = _lock_owners(owner, person)
    if person not in owners:
        return
    if owners == {person}:
        raise Refused(_("A site needs an owner. Name another one first."))
    User.objects.filter(pk=person.pk).update(is_owner=False)
    event = events.OWNER_STEPPED_DOWN if person == owner else events.OWNER_REMOVED
    notify(owners - {owner}, event(owner=owner, name=person), reverse("home"))


def may_help_sign_in(owner: User, person: User) -> bool:
    """Not another owner: a reset link lasts for days, and would let whoever is removed meanwhile back in."""
    return person == owner or not person.is_owner


def make_reset_path(owner: User, person: User) -> str:
    _require_may_help(owner, person)
    news = events.RESET_LINK_MADE(owner=owner)
    notify({person} - {owner}, news, reverse("members:profile"))
    return reset_path(person)


@transaction.atomic
def drop_second_factor(owner: User, person: User) -> None:
    _require_may_help(owner, person)
    dropped, _by_model = Authenticator.objects.filter(user=person).delete()
    if dropped:
        news = events.SECOND_FACTOR_DROPPED(owner=owner)
        notify({person} - {owner}, news, reverse("mfa_index"))


def _require_may_help(owner: User, person: User) -> None:
    if not may_help_sign_in(owner, person):
        raise Refused(_("To help another owner sign in, first remove them as an owner."))


def _lock_owners(owner: User, person: User) -> set[User]:
    """Who the owners are now. `person` is locked too, so as not to be named while being locked out or deleted."""
    users = User.objects.select_for_update(no_key=True).filter(Q(is_owner=True) | Q(pk=person.pk)).order_by("pk")
    owners = {user for user in users if user.is_owner}
    if owner not in owners:
        raise Refused(_("You are no longer an owner of this site."))
    return owners
