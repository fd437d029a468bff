from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from curation import search
from curation.access import membership
from curation.forms.doubles import kept_and_others
from curation.models import Call, Role
from members.access import SignedInRequest
from runtime.refusals import Refused
from subjects.searching import page_of_matches
from voting import access, actions
from voting.forms import MoveForm
from voting.models import Place
from voting.queries import advice, gaps, stories, unpublished_round
from voting.queries import board as queries
from voting.queries.survey import Lens
from voting.views.responses import PAGE_SIZE, cleaned, done, page

STANCES = {"for": True, "against": False, "neither": None}


def board(request: SignedInRequest, slug: str) -> HttpResponse:
    member = membership(request.user, slug)
    call = member.call
    standings = queries.standings(call)
    if not queries.has_board(call):
        return page(request, member, "board_closed", round=unpublished_round(call), standings=standings)
    found = search.in_call(request, call, call.pictures.submitted())
    matches = queries.places_of(call, found.ids) if found.words else {}
    place = _place_to_show(request, call, standings, next(iter(matches), None))
    if found.words:
        counts = {each.value: len(matches.get(each, [])) for each in Place}
        shown = page_of_matches(request, queries.on_board(member), matches.get(place, []), PAGE_SIZE)
    else:
        counts = {"in": standings.taken, "proposed": standings.proposed, "out": standings.out}
        shown = Paginator(queries.at_place(member, place), PAGE_SIZE).get_page(request.GET.get("page"))
    return page(
        request,
        member,
        "board",
        standings=standings,
        search=found,
        counts=counts,
        place=place,
        page=shown,
        notes=gaps.notes(call, shown) | dict.fromkeys(advice.like_the_deck(call), _("Near-duplicate")),
        meeting=queries.meeting(call),
        last_move=queries.last_move(call),
        reported=queries.reported_comments(call) if member.is_curator and not call.selection_is_locked else [],
    )


def _place_to_show(request: SignedInRequest, call: Call, standings: queries.Standings, of_match: Place | None) -> Place:
    if request.GET.get("show") in Place.values:
        return Place(request.GET["show"])
    if of_match:
        return of_match
    if call.selection_is_locked or (standings.taken and not standings.proposed):
        return Place.IN
    return Place.PROPOSED if standings.proposed else Place.OUT


def picture(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    member, found = access.picture(request.user, slug, picture_id)
    threads = queries.threads(found)
    return page(
        request,
        member,
        "picture",
        picture=queries.on_board(member).get(pk=found.pk),
        standings=queries.standings(member.call),
        threads=threads,
        latest_comment=max((thread[-1].pk for thread in threads), default=0),
        panels=queries.pictures_of(thread[0] for thread in threads),
        fit=stories.fit(found),
        lookalikes=advice.lookalikes(found),
        following=queries.next_proposed(member, found),
        meeting=queries.meeting(member.call),
        last_move=queries.last_move(member.call),
    )


def deck(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.board(request.user, slug)
    call = member.call
    return page(
        request,
        member,
        "deck",
        standings=queries.standings(call),
        overview=gaps.overview(
            member, Lens(request.GET["by"]) if request.GET.get("by") in Lens.values else Lens.SUBJECT
        ),
        lenses=Lens.choices,
        last_move=queries.last_move(call),
        doubles=advice.doubles_in(call),
        films=advice.film_spread(call) if member.is_curator else [],
        photographers=advice.photographer_spread(call) if member.is_curator else [],
        meeting=queries.meeting(call),
    )


@require_POST
def open_board(request: SignedInRequest, slug: str) -> HttpResponse:
    actions.open_board(membership(request.user, slug, Role.CURATOR))
    return redirect("voting:board", slug)


@require_POST
def nominate(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    member, found = access.picture(request.user, slug, picture_id)
    actions.nominate(member, found)
    message = _("Picture %(code)s is nominated, and is now among those proposed.") % {"code": found.code}
    return done(request, reverse("voting:picture", args=[slug, picture_id]), message)


@require_POST
def withdraw_nomination(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    member, found = access.picture(request.user, slug, picture_id)
    if actions.withdraw_nomination(member, found):
        message = _("Your nomination is taken back, and picture %(code)s is out again.")
    else:
        message = _("Your nomination is taken back. Picture %(code)s stays proposed, since others support it.")
    return done(request, reverse("voting:picture", args=[slug, picture_id]), message % {"code": found.code})


@require_POST
def take_stance(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    member, found = access.picture(request.user, slug, picture_id)
    if (stance := request.POST.get("stance", "")) not in STANCES:
        raise Refused(_("Say whether you support the picture or object to it."))
    actions.take_stance(member, found, STANCES[stance])
    return done(request, reverse("voting:picture", args=[slug, picture_id]))


@require_POST
def move(request: SignedInRequest, slug: str) -> HttpResponse:
    curator = membership(request.user, slug, Role.CURATOR)
    given = cleaned(MoveForm(request.POST))
    moved = actions.move(curator, given["pictures"], given["place"], seen_at=given["seen_at"])
    return done(request, reverse("voting:board", args=[slug]), _moved(moved, given["place"]))


@require_POST
def keep(request: SignedInRequest, slug: str) -> HttpResponse:
    moved = actions.keep_one(membership(request.user, slug, Role.CURATOR), *kept_and_others(request.POST))
    return done(request, reverse("voting:deck", args=[slug]), _moved(moved, Place.OUT))


@require_POST
def undo(request: SignedInRequest, slug: str, move_id: int) -> HttpResponse:
    actions.undo_move(membership(request.user, slug, Role.CURATOR), move_id)
    return done(request, reverse("voting:board", args=[slug]), _("The move is undone."))


@require_POST
def fill(request: SignedInRequest, slug: str) -> HttpResponse:
    taken, by_lot, missing = actions.fill(membership(request.user, slug, Role.CURATOR))
    lots = ngettext("%(count)d was drawn by lot.", "%(count)d of them were drawn by lot.", by_lot)
    short = ngettext(
        "%(count)d is still missing: whatever is left found no friend, was objected to, or was ruled out.",
        "%(count)d are still missing: whatever is left found no friend, was objected to, or was ruled out.",
        missing,
    )
    sentences = [_moved(taken, Place.IN), *(text % {"count": n} for text, n in [(lots, by_lot), (short, missing)] if n)]
    return done(request, reverse("voting:board", args=[slug]), " ".join(sentences))


def _moved(count: int, place: Place) -> str:
    sentences = {
        Place.IN: ngettext("%(count)d picture is taken in.", "%(count)d pictures are taken in.", count),
        Place.PROPOSED: ngettext("%(count)d picture is proposed.", "%(count)d pictures are proposed.", count),
        Place.OUT: ngettext("%(count)d picture is taken out.", "%(count)d pictures are taken out.", count),
    }
    return sentences[place] % {"count": count}
