"""What the site's owner allows."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from members.models import Policy, User
from runtime.refusals import Refused

INVITED = "invited"  # the session's key


def note_invitation(request: HttpRequest) -> None:
    request.session[INVITED] = True


def may_sign_up(request: HttpRequest) -> bool:
    who = Policy.current().signing_up
    return who == Policy.SigningUp.ANYONE or (who == Policy.SigningUp.INVITED and INVITED in request.session)


def may_open_calls(user: User) -> bool:
    return user.is_owner or user.opens_calls or Policy.current().opening_calls == Policy.Opening.EVERYBODY


def require_may_open_calls(user: User) -> None:
    if not may_open_calls(user):
        raise Refused(_("On this site, the owner chooses who may open a call or import a deck. Ask them."))


def lock_quota(user: User) -> None:
    """Until the transaction ends, so that two imports cannot both be given the same room."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def quota_bytes(user: User) -> int:
    return (Policy.current().quota_gb if user.quota_gb is None else user.quota_gb) * 2**30
