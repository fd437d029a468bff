from datetime import UTC, datetime

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from curation.models import Call, Joining, Membership, Phase, Picture
from decks.access import listed_decks
from decks.queries import COVER_CARDS, latest_editions, shelf
from games.queries import own_tables
from members.owner import has_owner
from photocracy.calls.next_steps import next_step

NEVER = datetime.max.replace(tzinfo=UTC)
DECKS_SHOWN = 6


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    open_calls = Call.objects.filter(joining=Joining.ANYONE).exclude(stage=Phase.FINAL).order_by("-deadline")
    editions = list(latest_editions(listed_decks(user))[: DECKS_SHOWN + 1])
    context: dict[str, object] = {
        "shelf": shelf(editions[:DECKS_SHOWN]),
        "has_more_decks": len(editions) > DECKS_SHOWN,
        "open_calls": open_calls,
        "has_owner": has_owner,
    }
    if user.is_authenticated:
        memberships = user.memberships.active().select_related("call__edition__deck").order_by("-call__deadline")
        calls = [
            (member.call, next_step(member), _cover(member)) for member in memberships if not member.call.is_archived
        ]
        calls.sort(key=lambda tile: (not tile[1].is_due, tile[0].is_final, tile[1].until or NEVER))
        tables = own_tables(user)
        context |= {
            "calls": calls,
            "open_calls": open_calls.exclude(memberships__in=memberships),
            "has_archive": len(calls) < len(memberships),
            "tables": tables,
            "is_needed": any(tile[1].is_due for tile in calls) or any(table.is_your_move for table in tables),
            "has_begun": bool(memberships or tables) or user.joined_decks.exists(),
        }
    return render(request, "photocracy/home.html", context)


def _cover(member: Membership) -> QuerySet[Picture]:
    """Until the deadline, a member has seen no pictures but their own."""
    pictures = member.pictures if member.call.takes_pictures else member.call.pictures
    return pictures.submitted().select_related("image").order_by("pk")[:COVER_CARDS]
