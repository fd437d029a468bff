from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from members.access import SignedInRequest
from members.forms import NotificationsForm
from runtime.events import fetch_names

PAGE_SIZE = 50


def notifications(request: SignedInRequest) -> HttpResponse:
    form = NotificationsForm(request.POST if request.method == "POST" else None, instance=request.user)
    if form.is_valid():
        form.instance.save(update_fields=form.changed_data)
        messages.success(request, _("Your choice is saved."))
        return redirect("members:notifications")
    page = Paginator(request.user.notifications.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    fetch_names(page)
    # The page has fetched its rows by now, so it still marks them as new this once.
    request.user.notifications.filter(pk__in=[shown.pk for shown in page if not shown.is_read]).update(is_read=True)
    return render(request, "members/notifications.html", {"page": page, "form": form})
