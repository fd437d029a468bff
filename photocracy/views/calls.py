from django.http import HttpResponse
from django.shortcuts import render

from curation import access
from members.access import SignedInRequest


def overview(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.membership(request.user, slug)
    return render(request, "curation/call_base.html", {"member": member, "call": member.call})


finalise = overview
