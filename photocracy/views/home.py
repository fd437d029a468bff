from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from curation.models import Call, Joining, Phase
from decks.access import visible_decks
from decks.queries import shelf
from games.queries import own_tables
from photocracy.next_steps import next_step


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    open_calls = Call.objects.filter(joining=Joining.ANYONE).exclude(stage=Phase.FINAL).order_by("-deadline")
    context: dict[str, object] = {"shelf": shelf(visible_decks(user)), "open_calls": open_calls}
    if user.is_authenticated:
        memberships = user.memberships.active().select_related("call__edition__deck").order_by("-call__deadline")
        context |= {
            "calls": [(m.call, next_step(m)) for m in sorted(memberships, key=lambda member: member.call.is_final)],
            "open_calls": open_calls.exclude(memberships__in=memberships),
            "tables": own_tables(user),
        }
    return render(request, "photocracy/home.html", context)
