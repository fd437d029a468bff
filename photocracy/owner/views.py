from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, PositiveBigIntegerField, Prefetch, Q, Subquery, Sum
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.actions import people
from curation.models import Call, Membership, Role, Scan
from decks.models import Original
from members import access, owner
from members.access import SignedInRequest
from members.models import Policy, User
from photocracy.owner.forms import AccountForm, AppointForm, PolicyForm
from runtime import files, health, jobs
from runtime.links import link_to_share
from runtime.models import Job
from runtime.refusals import Refused

PAGE = 100


def site(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    form = PolicyForm(request.POST or None, instance=Policy.current())
    if form.is_valid():
        form.save()
        messages.success(request, _("The settings are saved."))
        return redirect("owner:site")
    failed = Job.objects.exclude(failed_at=None).order_by("-failed_at")
    kept = (Scan.objects.filter(borrowed=""), Original.objects.all())
    context = {
        "form": form,
        "health": health.examine(),
        "stored_bytes": sum(rows.aggregate(bytes=Sum("size", default=0))["bytes"] for rows in kept),
        "free_bytes": files.free_bytes(),
        "waiting": Job.objects.due().count(),
        "page": Paginator(failed, PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "photocracy/owner/site.html", context)


@require_POST
def retry(request: SignedInRequest, job_id: int) -> HttpResponse:
    access.require_owner(request.user)
    jobs.retry(job_id)
    messages.success(request, _("The job will be tried again."))
    return redirect("owner:site")


def accounts(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    wanted = request.GET.get("q", "").replace("\0", "").strip()
    users = User.objects.filter(Q(display_name__icontains=wanted) | Q(email__icontains=wanted), deleted_at=None)
    scans = Sum("memberships__scans__size", filter=Q(memberships__scans__borrowed=""), default=0)
    imported = Original.objects.filter(importer=OuterRef("pk")).values("importer").annotate(bytes=Sum("size"))
    stored = scans + Coalesce(Subquery(imported.values("bytes")), 0, output_field=PositiveBigIntegerField())
    users = users.annotate(stored_bytes=stored).order_by("display_name", "pk")
    page = Paginator(users, PAGE).get_page(request.GET.get("page"))
    return render(request, "photocracy/owner/accounts.html", {"page": page, "wanted": wanted})


def account(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _account(request, user_id)
    form = AccountForm(request.POST or None, instance=person)
    if form.is_valid():
        form.save()
        messages.success(request, _("The account is saved."))
        return redirect("owner:accounts")
    context = {"person": person, "form": form, "has_two_factors": Authenticator.objects.filter(user=person).exists()}
    return render(request, "photocracy/owner/account.html", context)


@require_POST
def reset_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _account(request, user_id)
    link = link_to_share(request, owner.reset_path(person))
    return render(request, "photocracy/owner/reset_link.html", {"person": person, "link": link})


@require_POST
def drop_second_factor(request: SignedInRequest, user_id: int) -> HttpResponse:
    Authenticator.objects.filter(user=_account(request, user_id)).delete()
    messages.success(request, _("Their password alone signs them in again."))
    return redirect("owner:account", user_id)


def calls(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    organisers = Membership.objects.active().filter(role=Role.ORGANISER).select_related("user")
    every_call = Call.objects.prefetch_related(Prefetch("memberships", organisers, "organisers")).order_by("-pk")
    page = Paginator(every_call, PAGE).get_page(request.GET.get("page"))
    return render(request, "photocracy/owner/calls.html", {"page": page})


@require_POST
def appoint(request: SignedInRequest, slug: str) -> HttpResponse:
    access.require_owner(request.user)
    call, form = get_object_or_404(Call, slug=slug), AppointForm(request.POST)
    if not form.is_valid():
        raise Refused(form.errors["email"][0])
    organiser = people.install_organiser(call, form.cleaned_data["email"])
    messages.success(request, _("%(name)s now organises “%(call)s”.") % {"name": organiser, "call": call})
    return redirect("owner:calls")


def _account(request: SignedInRequest, user_id: int) -> User:
    access.require_owner(request.user)
    return get_object_or_404(User, pk=user_id, deleted_at=None)
