from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games import access


def open_to_strangers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For pages whose links are shared: somebody who is not signed in, and may not see one, is asked to sign in."""

    @login_not_required
    @wraps(view)
    def page(request: HttpRequest, table_id: UUID) -> HttpResponse:
        try:
            return view(request, table_id)
        except Http404:
            if request.user.is_authenticated or access.may_watch(request, table_id):
                raise
            messages.info(request, _("This game is not open to guests. Sign in, or ask whoever sent you the link."))
            return redirect_to_login(request.get_full_path())

    return page
