"""Putting a finished story into its deck's gallery, and taking it out."""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from games import gallery, positions, queries
from games.models import Seat, SharedStory, StoryFrame, Table
from members.models import User
from runtime.refusals import Refused


def share(table: Table, user: User | AnonymousUser, seat: Seat | None, *, is_again: bool = False) -> None:
    """`is_again` says that their page knew of a withdrawal, which an older page must not undo."""
    now = gallery.sharing(table, user, seat)
    if now.is_shared:
        return
    if now.is_withdrawn and not (now.may_share and is_again):
        raise Refused(_("This story has been taken out of the gallery. Only whoever did that can put it back."))
    if not now.may_share:
        raise Refused(_("Only a player who can see the deck can put a story in its gallery."))
    shared, is_new = SharedStory.objects.update_or_create(table=table, defaults={"is_withdrawn": False})
    if is_new:
        cards, names = queries.cards(table), table.game.engine.story(positions.state_of(table))
        StoryFrame.objects.bulk_create(
            StoryFrame(story=shared, position=position, name=name, card=cards[name])
            for position, name in enumerate(names)
        )


def withdraw(table: Table, user: User | AnonymousUser, seat: Seat | None) -> None:
    now = gallery.sharing(table, user, seat)
    if now.is_shared:
        if not now.may_withdraw:
            raise Refused(_("Only its players and the deck’s organisers can take a story out of the gallery."))
        SharedStory.objects.filter(table=table).update(is_withdrawn=True, withdrawn_by=seat)
