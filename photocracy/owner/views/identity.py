from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from members import access
from members.access import SignedInRequest
from members.models import Identity
from photocracy.owner.forms import IdentityForm


def identity(request: SignedInRequest) -> HttpResponse:
    access.require_owner(request.user)
    form = IdentityForm(request.POST or None, request.FILES or None, instance=Identity.current())
    if form.is_valid():
        Identity.objects.update_or_create(pk=form.instance.pk, defaults=form.changes())
        messages.success(request, _("The settings are saved."))
        return redirect("owner:identity")
    return render(request, "photocracy/owner/identity.html", {"form": form})
