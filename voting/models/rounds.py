from datetime import datetime
from typing import NamedTuple

from django.db import models
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from curation.models import Call, Membership, Picture
from voting.models.places import REASONS, Place
from voting.tally import policy
from voting.tally.result import Reason
from voting.tally.scores import SCALES, STARS, YES_NO, Scale, Totals


class Marks(models.TextChoices):
    YES_OR_NO = YES_NO.name, _("Yes or no")
    ONE_TO_FIVE = STARS.name, _("One to five stars")


class Jury(models.TextChoices):
    MEMBERS = "members", _("All members")
    PHOTOGRAPHERS = "photographers", _("Photographers")
    CURATORS = "curators", _("Curators and organisers")


class Pool(models.TextChoices):
    ALL = "all", _("All pictures")
    REST = "rest", _("The pictures that are not in the deck yet")
    BEST = "best", _("An earlier round's best")


class Rule(models.TextChoices):
    SCORE = "score", _("By score")
    PHRAGMEN = "phragmen", _("Proportionally")


class Setup(NamedTuple):
    """What decides a round's pictures and voters, as a value."""

    pk: int
    call_id: int
    pool: str
    source_id: int | None
    jury: str
    votes_each: int | None
    excludes_newcomers: bool
    opened_at: datetime
    closes_at: datetime


class Round(models.Model):
    call = models.ForeignKey(Call, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    pool = models.CharField(max_length=10, choices=Pool, default=Pool.ALL)
    source = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")  # whose best it votes on
    marks = models.CharField(_("verdicts"), max_length=10, choices=Marks, default=Marks.YES_OR_NO)
    jury = models.CharField(_("who votes"), max_length=15, choices=Jury, default=Jury.MEMBERS)
    votes_each = models.PositiveIntegerField(_("votes asked of each voter"), null=True, blank=True)  # null: all
    minimum_votes = models.PositiveSmallIntegerField(_("votes for every picture, at least"), default=3)
    excludes_newcomers = models.BooleanField(_("leave out members who join after it opens"), default=False)
    is_open_to_audit = models.BooleanField(_("open to audit"), default=False)
    opened_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(_("closes"))
    was_to_close_at = models.DateTimeField(null=True)  # if a curator closed it sooner
    is_counted = models.BooleanField(default=False)  # so a curator may have seen its totals

    # The queue's state.
    cut = models.FloatField(default=policy.FIRST_CUT)
    votes_since_aim = models.PositiveIntegerField(default=0)
    places_in_doubt = models.PositiveIntegerField(null=True)  # as of the last aim, so that it shows no single vote

    # The terms of the count: suggestions until the result is published.
    rule = models.CharField(_("count"), max_length=10, choices=Rule, default=Rule.SCORE)
    threshold = models.DecimalField(_("threshold"), max_digits=5, decimal_places=2)
    seats = models.PositiveIntegerField(_("pictures in, at most"), null=True, blank=True)
    cap = models.PositiveIntegerField(_("from one photographer, at most"), null=True, blank=True)
    is_exhaustive = models.BooleanField(default=True)
    published_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["call", "number"], name="one_round_a_number"),
            models.UniqueConstraint(fields=["call"], condition=models.Q(published_at=None), name="one_round_at_a_time"),
        ]

    def __str__(self) -> str:
        return gettext("Round %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("voting:round", args=[self.call.slug, self.pk])

    @property
    def setup(self) -> Setup:
        return Setup._make(getattr(self, name) for name in Setup._fields)

    @property
    def is_open(self) -> bool:
        """Read from the clock, so that no scheduler has to have run."""
        return not self.published_at and not self.call.is_final and timezone.now() < self.closes_at

    @property
    def can_reopen(self) -> bool:
        return not (self.is_open or self.is_counted)

    @property
    def scale(self) -> Scale:
        return SCALES[self.marks]

    @property
    def has_stars(self) -> bool:
        return self.marks == Marks.ONE_TO_FIVE

    @property
    def counts_heads(self) -> bool:
        """Phragmén is fair only if every voter was given every picture."""
        return not self.has_stars and self.votes_each is None

    @property
    def shown_threshold(self) -> str:
        return self.show(float(self.scale.read(self.threshold)))

    def show(self, score: float) -> str:
        shown = formats.number_format(f"{self.scale.show(score):.{2 if self.has_stars else 1}f}".removesuffix(".0"))
        return f"{shown} ★" if self.has_stars else f"{shown}%"

    def rank(self, totals: Totals) -> float:
        return policy.rank(totals, self.scale, self.minimum_votes, self.cut)


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> "EntryQuerySet":
        """A withdrawn picture keeps its entry and votes, in case it is restored."""
        return self.filter(picture__status=Picture.Status.SUBMITTED)

    def counted(self) -> "EntryQuerySet":
        """Those of a published result, whatever has become of their pictures since."""
        return self.exclude(reason="")

    def best_first(self) -> "EntryQuerySet":
        return self.order_by(Exact(models.F("vote_count"), 0), "-score", "picture")


class Entry(models.Model):
    """A picture's part in a round. Its totals change only under the round's lock, and are secret until it closes."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries", db_index=False)
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="entries")
    vote_count = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    fans = models.PositiveIntegerField(default=0)  # voters who are for it
    critics = models.PositiveIntegerField(default=0)  # and against it
    rank = models.FloatField()
    dealt_at = models.FloatField()  # equals take turns, so that people who vote at once get different pictures
    score = models.FloatField(default=0)  # from 0 to 1; set with the reason, on publishing
    reason = models.CharField(max_length=12, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "picture"], name="one_entry_a_picture")]
        indexes = [
            models.Index(fields=["round", "rank", "dealt_at"], name="entry_queue"),
            models.Index(fields=["round", "reason"], name="entry_reason"),
        ]

    def __str__(self) -> str:
        return f"{self.picture} in {self.round}"

    @property
    def totals(self) -> Totals:
        return Totals(self.vote_count, self.points)

    @property
    def place(self) -> Place:
        return REASONS[Reason(self.reason)][0]

    @property
    def why(self) -> str:
        return str(REASONS[Reason(self.reason)][1])

    @property
    def was_capped(self) -> bool:
        """For its photographer's eyes only."""
        return self.reason == Reason.CAPPED

    @property
    def shown_score(self) -> str:
        return self.round.show(self.score) if self.vote_count else "–"

    @property
    def is_seldom_seen(self) -> bool:
        return self.vote_count < self.round.minimum_votes


class Vote(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="votes")
    voter = models.ForeignKey(Membership, models.CASCADE, related_name="votes", db_index=False)
    value = models.PositiveSmallIntegerField(null=True)  # null: skipped for now
    cast_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["voter", "entry"], name="one_vote_a_picture")]

    def __str__(self) -> str:
        return f"Vote on {self.entry}"


class Ballot(models.Model):
    """How many votes a voter has cast in a round, so that its turnout need not read them."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="ballots", db_index=False)
    voter = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    votes = models.PositiveIntegerField(default=0)  # skips aside

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "voter"], name="one_ballot_a_voter")]

    def __str__(self) -> str:
        return f"Ballot in {self.round}"


class Reminder(models.Model):
    """Notes that members were reminded of a deadline, so that they are reminded once."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["call", "deadline"], name="one_reminder_a_deadline")]

    def __str__(self) -> str:
        return f"{self.call}: {self.deadline}"
