"""The site's routes, and the sign-in links that exist in a demo only."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path, reverse

from members.models import User


def sign_in_path(user: User) -> str:
    return reverse("demo-sign-in", args=[Signer(salt="demo").sign(str(user.pk))])


@login_not_required
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    try:
        user_id = Signer(salt="demo").unsign(token)
    except BadSignature:
        raise Http404 from None
    login(request, get_object_or_404(User, pk=user_id))
    return redirect("home")


urlpatterns = [path("demo/<str:token>/", sign_in, name="demo-sign-in"), path("", include("photocracy.urls"))]
handler500 = "runtime.refusals.server_error"
