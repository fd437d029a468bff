from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.actions.bookkeeping import log
from curation.models import Membership, Picture, Role
from members.notifications import notify
from runtime.refusals import Refused
from voting import events, mentions
from voting.actions.locks import lock_board
from voting.models import Comment, Panel, Report
from voting.models.board import LONGEST_COMMENT
from voting.notices import users_of


@transaction.atomic
def comment(
    author: Membership, picture: Picture, text: str, reply_to: Comment | None = None, after: int | None = None
) -> Comment:
    """A reply to a reply joins the same thread.

    `after` is the latest comment that the author saw on beginning. If theirs has arrived since, this is a second try.
    """
    lock_board(author.call, picture)
    thread_id = (reply_to.thread_id or reply_to.pk) if reply_to else None
    said = {"author": author, "thread_id": thread_id, "text": _tidy(text)}
    if after is not None and (first_try := picture.comments.filter(pk__gt=after, **said).first()):
        return first_try
    written = picture.comments.create(**said)
    told = _mention(written)
    if thread_id:
        thread = picture.comments.filter(pk=thread_id) | picture.comments.filter(thread_id=thread_id)
        others = author.call.memberships.active().filter(comments__in=thread).exclude(pk__in=[author.pk, *told])
        notify(users_of(others), events.COMMENT_REPLIED_TO(**_words(written)), written.get_absolute_url())
    return written


@transaction.atomic
def share_storyboard(author: Membership, picture_ids: Sequence[UUID], text: str) -> Comment:
    """As a comment on its first picture, so that it is answered, reported and removed like any other."""
    found = lock_board(author.call).pictures.submitted().in_bulk(picture_ids)
    if len(found) < len(picture_ids):
        raise Refused(_("One of those pictures is no longer in the call. Look at your storyboard again."))
    if len(found) < 2:
        raise Refused(_("A storyboard needs at least two pictures."))
    first = found[picture_ids[0]]
    for earlier in first.comments.filter(author=author, text=_tidy(text)):
        if [panel.picture_id for panel in earlier.panels.all()] == list(picture_ids):
            return earlier
    written = comment(author, first, text)
    Panel.objects.bulk_create(Panel(comment=written, position=at, picture_id=pk) for at, pk in enumerate(picture_ids))
    return written


@transaction.atomic
def edit_comment(written: Comment, text: str) -> None:
    _lock_shown(written)
    written.text, written.edited_at = _tidy(text), timezone.now()
    written.save(update_fields=["text", "edited_at"])
    _mention(written)


@transaction.atomic
def delete_comment(written: Comment) -> None:
    """Its words are gone for good. The row stays, to hold other people's replies."""
    lock_board(written.picture.call)
    Comment.objects.filter(pk=written.pk).update(state=Comment.State.DELETED, text="")
    written.panels.all().delete()
    written.reports.all().delete()


@transaction.atomic
def report(reporter: Membership, written: Comment) -> None:
    _lock_shown(written)
    if not written.reports.exists():
        curators = reporter.call.memberships.active().filter(role__gte=Role.CURATOR).exclude(pk=reporter.pk)
        notify(users_of(curators), events.COMMENT_REPORTED(**_words(written)), written.get_absolute_url())
    Report.objects.get_or_create(comment=written, reporter=reporter)


@transaction.atomic
def moderate(curator: Membership, written: Comment, *, keep: bool, seen_as: str = "") -> None:
    """Remove a comment, or let it stand, which also puts a removed one back. Either answers its reports."""
    lock_board(curator.call)
    written.refresh_from_db(fields=["state"])
    if keep and seen_as == Comment.State.SHOWN and written.state == Comment.State.REMOVED:
        raise Refused(_("Another curator has just removed that comment. Look again before you put it back."))
    state = Comment.State.SHOWN if keep else Comment.State.REMOVED
    if not Comment.objects.filter(pk=written.pk).exclude(state=Comment.State.DELETED).update(state=state):
        raise Refused(_("Its author has deleted that comment."))
    written.reports.all().delete()
    event = events.COMMENT_KEPT if keep else events.COMMENT_REMOVED
    log(curator, event(code=written.picture.code))


def _lock_shown(written: Comment) -> None:
    lock_board(written.picture.call)
    written.refresh_from_db(fields=["state"])
    if not written.is_shown:
        raise Refused(_("That comment has been deleted or removed."))


def _tidy(text: str) -> str:
    text = text.replace("\0", "").replace("\r\n", "\n").strip()
    if not text:
        raise Refused(_("Write something first."))
    if len(text) > LONGEST_COMMENT:
        words = {"most": LONGEST_COMMENT, "length": len(text)}
        raise Refused(_("A comment may have %(most)d characters, and this has %(length)d.") % words)
    return text


def _mention(written: Comment) -> list[int]:
    """Tell those whom the comment names for the first time, and return their ids."""
    if "@" not in written.text:
        return []
    members = written.author.call.memberships.active().select_related("user")
    named = set(mentions.mentioned(written.text, members)) - set(written.mentioned.all())
    written.mentioned.add(*named)
    news = events.YOU_MENTIONED(**_words(written))
    notify([member.user for member in named if member != written.author], news, written.get_absolute_url())
    return [member.pk for member in named]


def _words(written: Comment) -> dict[str, object]:
    return {"name": written.author, "code": written.picture.code, "call": written.picture.call}
