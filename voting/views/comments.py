from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.models import Role
from members.access import SignedInRequest
from runtime.rates import limit_rate
from voting import access, actions
from voting.forms import EditCommentForm
from voting.views.responses import cleaned, done

NAMES_OFFERED = 6

COMMENTS_A_MINUTE = 30


@require_POST
def comment(request: SignedInRequest, slug: str, picture_id: UUID) -> HttpResponse:
    author, picture = access.picture(request.user, slug, picture_id)
    limit_rate("comments", request.user.pk, COMMENTS_A_MINUTE)
    written = actions.comment(author, picture, request.POST.get("text", ""), after=_begun_after(request))
    return done(request, written.get_absolute_url())


@require_POST
def reply(request: SignedInRequest, slug: str, comment_id: int) -> HttpResponse:
    author, earlier = access.comment(request.user, slug, comment_id)
    limit_rate("comments", request.user.pk, COMMENTS_A_MINUTE)
    written = actions.comment(author, earlier.picture, request.POST.get("text", ""), earlier, _begun_after(request))
    return done(request, written.get_absolute_url())


def _begun_after(request: SignedInRequest) -> int | None:
    after = request.POST.get("after", "")[:18]
    return int(after) if after.isdecimal() else None


@require_POST
def edit(request: SignedInRequest, slug: str, comment_id: int) -> HttpResponse:
    written = access.own_comment(request.user, slug, comment_id)
    actions.edit_comment(written, cleaned(EditCommentForm(request.POST, written))["text"] or "")
    return done(request, written.get_absolute_url())


@require_POST
def delete(request: SignedInRequest, slug: str, comment_id: int) -> HttpResponse:
    written = access.own_comment(request.user, slug, comment_id)
    actions.delete_comment(written)
    return done(request, written.get_absolute_url(), _("Your comment is deleted."))


@require_POST
def report(request: SignedInRequest, slug: str, comment_id: int) -> HttpResponse:
    reporter, written = access.comment(request.user, slug, comment_id)
    actions.report(reporter, written)
    return done(request, written.get_absolute_url(), _("The curators have been told. Your name is not shown."))


@require_POST
def moderate(request: SignedInRequest, slug: str, comment_id: int, keep: bool) -> HttpResponse:
    curator, written = access.comment(request.user, slug, comment_id, Role.CURATOR)
    actions.moderate(curator, written, keep=keep, seen_as=request.POST.get("seen_as", ""))
    return done(request, written.get_absolute_url())


def names(request: SignedInRequest, slug: str) -> HttpResponse:
    """Completes a mention as it is typed."""
    member = access.board(request.user, slug)
    typed = request.GET.get("q", "").replace("\0", "")
    others = member.call.memberships.active().exclude(pk=member.pk).filter(user__display_name__istartswith=typed)
    found = others.order_by("user__display_name").values_list("user__display_name", flat=True).distinct()
    return JsonResponse({"names": list(found[:NAMES_OFFERED])})
