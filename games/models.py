"""A stored game is its deal and its moves. Every position is worked out from those: see `games.positions`."""

from collections.abc import Mapping
from datetime import timedelta
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from decks.models import Card, Edition
from games.catalogue import GAMES, Game
from games.identity import Person
from members.models import User
from runtime.compiled import compiled_query

DAY = 24 * 3600
TITLE = "title"  # in place of a card, for the line that names the whole story


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    CLOSED = "closed", _("Closed")


class Pace(models.IntegerChoices):
    """Seconds for a move."""

    NO_CLOCK = 0, _("No clock")
    BRISK = 30, _("30 seconds a move")
    STEADY = 60, _("A minute a move")
    EASY = 180, _("Three minutes a move")
    DAILY = DAY, _("By post: a day a move")
    SLOW = 3 * DAY, _("By post: three days a move")
    WEEKLY = 7 * DAY, _("By post: a week a move")


UNFINISHED = (Status.WAITING, Status.PLAYING)


class PastMove(NamedTuple):
    turn: int
    by_bot: bool


class TableQuerySet(models.QuerySet["Table"]):
    def unfinished(self) -> "TableQuerySet":
        return self.filter(stage__in=UNFINISHED, closes_at__gt=timezone.now())

    def open_by_link(self) -> "TableQuerySet":
        return self.filter(allows_guests=True, edition__deck__allows_guests=True)

    def with_decks(self) -> "TableQuerySet":
        return self.select_related("edition__deck")


class Table(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="tables")
    game_slug = models.SlugField(db_index=False)
    size = models.PositiveSmallIntegerField()
    pace = models.PositiveIntegerField(choices=Pace, default=Pace.NO_CLOCK)
    house_rules = models.JSONField(default=dict)
    allows_guests = models.BooleanField(default=False)
    is_listed = models.BooleanField(default=False)
    shows_sentences = models.BooleanField(default=False)  # with the candidates, and not only when one wins
    barred = models.JSONField(default=list)  # the people whom the host replaced, as [user id, guest token]
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")
    opening_key = models.CharField(max_length=64, blank=True)  # by which a repeat of the form that opened it is known

    stage = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=0)  # counts every change, and numbers the snapshots
    move_count = models.PositiveIntegerField(default=0)
    remark_count = models.PositiveIntegerField(default=0)
    to_move = models.JSONField(default=list)  # the engine's answer, kept for lists of tables
    deadline = models.DateTimeField(null=True)
    closes_at = models.DateTimeField()  # unless somebody does something first
    opened_at = models.DateTimeField(auto_now_add=True)

    objects = TableQuerySet.as_manager()

    state: Any = None  # of the game, once `positions.state_of` has worked it out
    past_moves: Mapping[int, tuple[PastMove, ...]] = {}  # by seat number; worked out with the state
    prefetched_seats: list["Seat"]  # only in lists of tables: see `prefetch_seats`

    class Meta:
        indexes = [models.Index(fields=["stage"], name="table_stage")]

    def __str__(self) -> str:
        return f"{self.game.title} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.pk])

    @property
    def game(self) -> Game:
        return GAMES[self.game_slug]

    @property
    def status(self) -> Status:
        """An abandoned table is closed by the clock, whether or not anything has run since."""
        is_abandoned = self.stage in UNFINISHED and self.closes_at <= timezone.now()
        return Status.CLOSED if is_abandoned else Status(self.stage)

    @property
    def is_open_by_link(self) -> bool:
        """To whoever has it, even if they may not see the deck."""
        return self.allows_guests and self.edition.deck.allows_guests

    @property
    def is_by_post(self) -> bool:
        return self.pace >= DAY

    @property
    def time_for_a_move(self) -> timedelta:
        return timedelta(seconds=self.pace)

    @property
    def group(self) -> str:
        return f"table.{self.pk}"

    @cached_property
    def seating(self) -> list["Seat"]:
        """Clockwise once the game has begun, and in order of arrival until then."""
        seats = self.prefetched_seats if hasattr(self, "prefetched_seats") else _seats(table=self.pk)
        for seat in seats:
            seat.table = self
        return sorted(seats, key=lambda seat: seat.pk if self.stage == Status.WAITING else (seat.number or 0))

    def seat_of(self, person: Person) -> "Seat | None":
        return next((seat for seat in self.seating if seat.holder.is_same_as(person)), None)


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        # A member's name follows their profile, and a deactivated account holds no seat.
        active = models.FilteredRelation("user", condition=models.Q(user__is_active=True))
        return super().get_queryset().annotate(member=active, member_name=models.F("member__display_name"))


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(null=True)  # drawn at the start; 0 moves first
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    guest = models.CharField(max_length=32, blank=True)
    is_bot = models.BooleanField(default=False)
    is_offered = models.BooleanField(default=False)  # a bot keeps it warm for whoever comes
    is_away = models.BooleanField(default=False)  # left, or ran out of time
    hosts = models.BooleanField(default=False)
    given_name = models.CharField(max_length=80, blank=True)  # a guest's or a bot's
    roll = models.CharField(max_length=80, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)
    handovers = models.PositiveIntegerField(default=0)  # how often it has changed hands during the game

    objects = SeatManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_member"),
        ]
        indexes = [models.Index(fields=["guest"], name="seat_guest")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self._member_name or self.given_name or str(_("A former member"))

    @cached_property
    def holder(self) -> Person:
        return Person(None if self._member_name is None else self.user_id, self.guest)

    @property
    def _member_name(self) -> str | None:
        return vars(self).get("member_name")  # the manager's annotation


@compiled_query
def _seats(*, table: UUID) -> models.QuerySet[Seat]:
    return Seat.objects.filter(table=table)


def prefetch_seats(path: str = "seats") -> "models.Prefetch[Any]":
    return models.Prefetch(path, to_attr="prefetched_seats")


class Deal(models.Model):
    """The engine's `Deal`. It is secret until the game is over."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="deal")
    setup = models.JSONField()
    pictures = models.JSONField()

    def __str__(self) -> str:
        return f"The deal of {self.pk}"


class GuestsCard(Card):
    """A card at a table with guests. Its picture comes by way of the table, since the deck may be closed to them."""

    table_id: UUID  # annotated

    class Meta:
        proxy = True

    def rendition_url(self, size: str) -> str:
        return reverse("games:card", args=[self.table_id, self.pk, size])


class Move(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    data = models.JSONField()  # in the engine's `write_move` form
    by_bot = models.BooleanField()
    key = models.CharField(max_length=40, blank=True)  # the browser's id for it, by which a repeat is known

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"Move {self.number} of {self.table_id}"


class Remark(models.Model):
    """Table chat or, with a card, that card's line. It may still be secret: read it through `queries.story_words`."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="remarks")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="remarks")
    name = models.CharField(max_length=90)
    card = models.CharField(max_length=20, blank=True)
    text = models.CharField(max_length=300)
    key = models.CharField(max_length=40)
    said_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text


class SharedStory(models.Model):
    """A finished game that a player has put in its deck's gallery."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="shared_story")
    shared_at = models.DateTimeField(auto_now_add=True)
    is_withdrawn = models.BooleanField(default=False)
    withdrawn_by = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # none for an organiser

    def __str__(self) -> str:
        return f"The story of {self.pk}"


class StoryFrame(models.Model):
    """A card of a shared story, kept so that lists of stories replay no games."""

    story = models.ForeignKey(SharedStory, models.CASCADE, related_name="frames")
    position = models.PositiveSmallIntegerField()
    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    name = models.CharField(max_length=20)  # the game's for the card, under which its line is stored

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name
