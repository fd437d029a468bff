from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from curation.models import Call, Joining, Membership, Phase, Picture
from decks.access import visible_decks
from decks.queries import COVER_CARDS, shelf
from games.queries import own_tables
from photocracy.next_steps import next_step


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    open_calls = Call.objects.filter(joining=Joining.ANYONE).exclude(stage=Phase.FINAL).order_by("-deadline")
    context: dict[str, object] = {"shelf": shelf(visible_decks(user)), "open_calls": open_calls}
    if user.is_authenticated:
        memberships = user.memberships.active().select_related("call__edition__deck").order_by("-call__deadline")
        ordered = sorted(memberships, key=lambda member: member.call.is_final)
        context |= {
            "calls": [(member.call, next_step(member), _cover(member)) for member in ordered],
            "open_calls": open_calls.exclude(memberships__in=memberships),
            "tables": own_tables(user),
        }
    return render(request, "photocracy/home.html", context)


def _cover(member: Membership) -> QuerySet[Picture]:
    """Until the deadline, a member has seen no pictures but their own."""
    pictures = member.pictures if member.call.takes_pictures else member.call.pictures
    return pictures.submitted().order_by("pk")[:COVER_CARDS]
