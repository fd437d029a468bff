from collections.abc import Iterable
from uuid import UUID

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from curation.models import Picture
from voting import mentions
from voting.forms import EditCommentForm
from voting.models import Comment, Entry

register = template.Library()


@register.filter
def with_mentions(comment: Comment) -> SafeString:
    """The comment's text, escaped, with its mentions marked."""
    pieces = mentions.pattern(comment.mentioned.all()).split(comment.text)
    marked = (format_html("<b>{}</b>", piece) if index % 2 else piece for index, piece in enumerate(pieces))
    return format_html_join("", "{}", ([piece] for piece in marked))


@register.filter
def edit_form(comment: Comment) -> EditCommentForm:
    return EditCommentForm(None, comment)


@register.filter
def about(notes: dict[UUID, str], picture: Picture) -> str:
    return notes.get(picture.pk, "")


@register.filter
def pictures(entries: Iterable[Entry]) -> list[Picture]:
    return [entry.picture for entry in entries]
