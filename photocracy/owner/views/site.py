from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from darkroom.formats import MAX_BYTES
from images import quota
from members import access
from members.access import SignedInRequest
from members.models import Policy
from photocracy.owner.forms import PolicyForm
from photocracy.owner.views import PAGE
from runtime import disk, files, health, jobs
from runtime.models import Job


def site(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    form = PolicyForm(request.POST or None, instance=Policy.current())
    if form.is_valid():
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        Policy.objects.update_or_create(pk=form.instance.pk, defaults=changes)
        messages.success(request, _("The settings are saved."))
        return redirect("owner:site")
    failed = Job.objects.exclude(failed_at=None).order_by("-failed_at")
    context = {
        "form": form,
        "health": health.examine(),
        "stored_bytes": quota.stored_bytes(),
        "free_bytes": files.free_bytes(),
        "room": (room := disk.room_for_uploads()),
        "is_nearly_full": room is not None and room < MAX_BYTES,  # of one scan
        "reserve": disk.RESERVE_BYTES,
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
