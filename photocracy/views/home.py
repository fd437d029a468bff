from datetime import UTC, datetime

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from curation.models import Call, Joining, Membership, Phase, Picture
from decks.access import listed_decks
from decks.queries import COVER_CARDS, latest_editions, shelf
from games import gallery
from games.queries import own_tables
from members.owner import has_owner
from photocracy import showcase
from photocracy.calls.next_steps import next_step

NEVER = datetime.max.replace(tzinfo=UTC)
DECKS_SHOWN = 6
STORIES_SHOWN = 3


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    user, decks = request.user, listed_decks(request.user)
    open_calls = Call.objects.filter(joining=Joining.ANYONE).exclude(stage=Phase.FINAL).order_by("-deadline")
    editions = list(latest_editions(decks)[: DECKS_SHOWN + 1])
    context: dict[str, object] = {
        "showcase": showcase.of_the_day(user),
        "teasers": gallery.teasers(gallery.shared_stories(decks)[:STORIES_SHOWN]),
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
            "steps_due": [(call, step) for call, step, _pictures in calls if step.is_due],
            "moves_due": [listed for listed in tables if listed.is_your_move],
            "tables": [listed for listed in tables if not listed.is_your_move],
            "own_card": showcase.own_card(user),
            "has_begun": bool(memberships or tables) or user.joined_decks.exists(),
        }
    return render(request, "photocracy/home.html", context)


def _cover(member: Membership) -> QuerySet[Picture]:
    return showcase.seen_by([member]).select_related("image").order_by("pk")[:COVER_CARDS]
