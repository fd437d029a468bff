"""Table chat, and the story's lines."""

import re
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games import access, positions, queries
from games.identity import Person
from games.models import Remark, Seat, Status, Table
from runtime.refusals import Refused

LONGEST_REMARK = 300
LONGEST_LINE = 140
REMARKS_A_MINUTE = 60  # for a whole table

UNSTORABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def say(table: Table, person: Person, text: str, key: str) -> None:
    seat = access.own_seat(table, person)
    if not (text := _tidy(text, LONGEST_REMARK)):
        raise Refused(_("Write something first."))
    if table.remarks.filter(key=key).exists():
        return
    if table.remarks.filter(said_at__gt=timezone.now() - timedelta(minutes=1)).count() >= REMARKS_A_MINUTE:
        raise Refused(_("That is a lot of talk. Try again in a minute."))
    _add(table, seat, text=text, key=key)


def write_line(table: Table, person: Person, card: str, text: str, key: str, was: str | None = None) -> None:
    """Give one's own card in the story a line, in place of the one that `was` on the page. No text takes it away."""
    seat = access.own_seat(table, person)
    is_on = table.status in {Status.PLAYING, Status.FINISHED} and seat.number is not None
    if not is_on or card not in table.game.engine.own_story_cards(positions.state_of(table), seat.number or 0):
        raise Refused(_("Only the owner of a card in the storyline can give it a line."))
    text = _tidy(text, LONGEST_LINE)
    stored = queries.lines(table).get(card, "")
    if was is not None and stored not in {text, _tidy(was, LONGEST_LINE)}:
        reason = _("This line was changed on another page meanwhile, so “%(text)s” was not saved.")
        raise Refused(reason % {"text": text})
    table.remarks.filter(card=card).delete()
    table.remark_count += 1
    if text:
        _add(table, seat, card=card, text=text, key=key)


def _add(table: Table, seat: Seat, **fields: str) -> None:
    Remark.objects.create(table=table, user_id=seat.user_id, name=queries.names(table)[seat.pk], **fields)
    table.remark_count += 1


def _tidy(text: str, longest: int) -> str:
    text = " ".join(UNSTORABLE.sub(" ", text).split())
    if len(text) > longest:
        raise Refused(_("That is too long: %(longest)d characters at most.") % {"longest": longest})
    return text
