from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.actions import people
from curation.models import Call
from members import access
from members.access import SignedInRequest
from photocracy.owner import abandoned
from photocracy.owner.forms import AppointForm
from photocracy.owner.views import PAGE


def calls(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    organisers = Prefetch("memberships", abandoned.organisers().select_related("user"), "organisers")
    every_call = Call.objects.annotate(is_abandoned=Exists(abandoned.calls().filter(pk=OuterRef("pk"))))
    page = Paginator(every_call.prefetch_related(organisers).order_by("-pk"), PAGE).get_page(request.GET.get("page"))
    return render(request, "photocracy/owner/calls.html", {"page": page})


@require_POST
def appoint(request: SignedInRequest, slug: str) -> HttpResponse:
    call = _call(request, slug)
    organiser = people.install_organiser(call, AppointForm(request.POST).appointee())
    messages.success(request, _("%(name)s now organises “%(title)s”.") % {"name": organiser, "title": call})
    return redirect("owner:calls")


def delete(request: SignedInRequest, slug: str) -> HttpResponse:
    call = _call(request, slug)
    if request.method == "POST":
        abandoned.delete_call(call)
        messages.success(request, _("“%(title)s” is deleted.") % {"title": call})
        return redirect("owner:calls")
    context = {
        "title": call,
        "reason": abandoned.why_call_stays(call),
        "loss": _("Its organiser's pictures and scans go with it, as do votes and comments. Its members are told."),
        "back": reverse("owner:calls"),
    }
    return render(request, "photocracy/delete.html", context)


def _call(request: SignedInRequest, slug: str) -> Call:
    access.require_owner(request.user)
    return get_object_or_404(Call, slug=slug)
