"""A storyboard lives in its page's address until it is shared, and is then a comment with pictures."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation import search
from members.access import SignedInRequest
from runtime.rates import limit_rate
from voting import access, actions
from voting.forms import StoryboardForm
from voting.models.board import LONGEST_STORY
from voting.queries import stories
from voting.queries.board import meeting, pictures_of
from voting.views.comments import COMMENTS_A_MINUTE
from voting.views.responses import cleaned, done, page


def storyboard(request: SignedInRequest, slug: str) -> HttpResponse:
    member = access.board(request.user, slug)
    found = search.in_call(request, member.call, member.call.pictures.submitted())
    board = stories.storyboard(
        member, cleaned(StoryboardForm(request.GET))["story"], found.ids if found.words else None
    )
    shared = stories.shared(member.call)
    return page(
        request,
        member,
        "storyboard",
        storyboard=board,
        story=",".join(str(step.picture.pk) for step in board.steps),
        longest=LONGEST_STORY,
        search=found,
        shared=shared,
        shared_pictures=pictures_of(shared),
        meeting=meeting(member.call),
    )


@require_POST
def share(request: SignedInRequest, slug: str) -> HttpResponse:
    author = access.board(request.user, slug)
    limit_rate("comments", request.user.pk, COMMENTS_A_MINUTE)
    ids = cleaned(StoryboardForm(request.POST))["story"]
    written = actions.share_storyboard(author, ids, request.POST.get("text", ""))
    return done(request, written.get_absolute_url(), _("Your storyboard is in the discussion of each of its pictures."))
