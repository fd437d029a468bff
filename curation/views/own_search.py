from django.http import HttpResponse
from django.shortcuts import render

from curation import access, search
from members.access import SignedInRequest
from subjects.searching import MOST_SEEN, in_order


def search_own(request: SignedInRequest, slug: str) -> HttpResponse:
    """Part of a photographer's own gallery, so that uploads go on while they search."""
    member = access.membership(request.user, slug)
    found = search.in_own(request, member)
    pictures = in_order(member.pictures.select_related("image"), found.ids[:MOST_SEEN])
    return render(request, "curation/own_matches.html", {"search": found, "pictures": pictures})
