"""Table chat, and the story's lines."""

import re
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games import access, lines, queries
from games.identity import Person
from games.models import TITLE, Remark, Seat, Table
from runtime.refusals import Refused

LONGEST_REMARK = 300
LONGEST_LINE = 140
LONGEST_TITLE = 60
REMARKS_A_MINUTE = 60  # for a whole table

UNSTORABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def say(table: Table, person: Person, text: str, key: str) -> None:
    seat = access.own_seat(table, person)
    if not (text := _tidy(text, LONGEST_REMARK)):
        raise Refused(_("Write something first."))
    chat = table.remarks.filter(card="")
    if chat.filter(key=key).exists():
        return
    if chat.filter(said_at__gt=timezone.now() - timedelta(minutes=1)).count() >= REMARKS_A_MINUTE:
        raise Refused(_("That is a lot of talk. Try again in a minute."))
    _add(table, seat, text=text, key=key)


def write_line(table: Table, person: Person, card: str, text: str, key: str, was: str | None = None) -> None:
    """Write a card's line, or the title, in place of the one that `was` on the page. No text takes it away."""
    seat = access.own_seat(table, person)
    if card not in lines.writable_by(table, seat):
        if card == TITLE:
            raise Refused(_("The winner gives the story its title."))
        raise Refused(_("Only the owner of a card in the storyline can give it a line."))
    text = _tidy(text, LONGEST_TITLE if card == TITLE else LONGEST_LINE)
    stored = table.remarks.filter(card=card).values_list("text", flat=True).first() or ""
    if was is not None and stored not in {text, _tidy(was, LONGEST_LINE)}:
        reason = _("This line was changed on another page meanwhile, so “%(text)s” was not saved.")
        raise Refused(reason % {"text": text})
    table.remarks.filter(card=card).delete()
    table.remark_count += 1
    if text:
        _add(table, seat, card=card, text=text, key=key)


def attach_sentence(table: Table, seat: Seat, card: str | None, text: str, key: str) -> None:
    """It goes with the card that the seat has just handed in, and becomes that card's line if it wins."""
    if text := _tidy(text, LONGEST_LINE):
        if card is None:
            raise Refused(_("A sentence is handed in with a card."))
        _add(table, seat, card=card, text=text, key=key)


def forget_sentences(table: Table, cards: Collection[str]) -> None:
    """A card that lost may be drawn again, and must not bring its old sentence along."""
    if cards and table.remark_count:
        table.remarks.filter(card__in=cards).delete()
        table.remark_count += 1


def _add(table: Table, seat: Seat, **fields: str) -> None:
    Remark.objects.create(table=table, user_id=seat.user_id, name=queries.names(table)[seat.pk], **fields)
    table.remark_count += 1


def _tidy(text: str, longest: int) -> str:
    text = " ".join(UNSTORABLE.sub(" ", text).split())
    if len(text) > longest:
        raise Refused(_("That is too long: %(longest)d characters at most.") % {"longest": longest})
    return text
