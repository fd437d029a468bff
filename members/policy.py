"""What the site's owner allows."""

from django.apps import apps
from django.http import HttpRequest
from django.utils.translation import gettext as _

from members.models import Policy, User
from runtime.refusals import Refused

INVITATION = "invitation"  # the session's key, and the field in which a call or a deck keeps its link's token


def note_invitation(request: HttpRequest) -> None:
    """For the view of an invitation link, whose route has a `token`."""
    assert request.resolver_match
    request.session[INVITATION] = request.resolver_match.kwargs["token"]


def may_sign_up(request: HttpRequest) -> bool:
    who = Policy.current().signing_up
    return who == Policy.SigningUp.ANYONE or (who == Policy.SigningUp.INVITED and _is_invited(request))


def _is_invited(request: HttpRequest) -> bool:
    """Asked afresh each time, since the link may have been revoked or renewed after they followed it."""
    token = request.session.get(INVITATION)
    inviting = (model for model in apps.get_models() if hasattr(model, INVITATION))
    return bool(token) and any(model._default_manager.filter(**{INVITATION: token}).exists() for model in inviting)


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
