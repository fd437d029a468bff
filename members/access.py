from django.http import Http404, HttpRequest

from members.models import User


class SignedInRequest(HttpRequest):
    """What a view gets unless it is marked `login_not_required`: the middleware turns everybody else away."""

    user: User


def require_owner(user: User) -> None:
    if not user.is_owner:
        raise Http404
