import secrets
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.licences import LICENCES, THIS_DECK, licence_choices
from images.models import Roll
from members.models import User
from runtime.events import Recorded

MINIMUM_DECK = 100
GRACE = timedelta(hours=1)  # for what began before the deadline: to arrive, and then to be ticked


class Phase(models.TextChoices):
    SUBMISSIONS = "submissions", _("Submissions")
    VOTING = "voting", _("Voting")
    DISCUSSION = "discussion", _("Discussion")
    PRINTING = "printing", _("Printing")  # optional
    FINAL = "final", _("Final")


class Joining(models.TextChoices):
    INVITATION = "invitation", _("Only people with the invitation link")
    ANYONE = "anyone", _("Anyone with an account on this site")


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


class Call(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    title = models.CharField(_("title"), max_length=120)
    brief = models.TextField(_("brief"), max_length=10_000)
    deadline = models.DateTimeField(_("deadline"))
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    currency = models.CharField(_("currency"), max_length=3, default="EUR")
    licence = models.CharField(_("licence"), max_length=20, choices=licence_choices, default=THIS_DECK)
    joining = models.CharField(_("who may join"), max_length=10, choices=Joining, default=Joining.INVITATION)
    invitation = models.CharField(max_length=32, blank=True, db_index=True, default=new_invitation)  # blank if revoked
    deck_size = models.PositiveIntegerField(_("cards in the deck, at least"), default=MINIMUM_DECK)
    picture_limit = models.PositiveIntegerField(_("pictures from each photographer, at most"), null=True, blank=True)
    shows_authors = models.BooleanField(_("show the photographers' names in the discussion"), default=False)
    # Where the call stands whenever its deadline has passed. So moving the deadline is all it takes to reopen it.
    stage = models.CharField(max_length=12, choices=Phase, default=Phase.VOTING)
    print_size = models.CharField(_("size of the prints"), max_length=40, blank=True)
    opened_at = models.DateTimeField(auto_now_add=True)
    is_archived = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(deck_size__gte=MINIMUM_DECK), name="call_deck_size")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("call", args=[self.slug])

    @property
    def phase(self) -> Phase:
        """Read from the clock, so that no scheduler has to have run."""
        if not self.is_final and timezone.now() < self.deadline:
            return Phase.SUBMISSIONS
        return Phase(self.stage)

    @property
    def local_deadline(self) -> datetime:
        return self.deadline.astimezone(ZoneInfo(self.time_zone))

    def has_place_for(self, photographer: "Membership") -> bool:
        """For one more of their pictures. Cards that are carried over from an edition take none."""
        own = photographer.pictures.submitted().filter(carried=None)
        return self.picture_limit is None or own.count() < self.picture_limit

    @property
    def is_final(self) -> bool:
        return self.stage == Phase.FINAL

    @property
    def is_printing(self) -> bool:
        return self.stage == Phase.PRINTING

    @property
    def selection_is_locked(self) -> bool:
        return self.is_printing or self.is_final

    @property
    def takes_pictures(self) -> bool:
        return self.phase == Phase.SUBMISSIONS

    @property
    def authors_revealed(self) -> bool:
        return self.selection_is_locked or (self.shows_authors and self.phase == Phase.DISCUSSION)

    @property
    def licence_meaning(self) -> str:
        return str(LICENCES[self.licence][1])


class Role(models.IntegerChoices):
    """Each includes those below it."""

    MEMBER = 10, _("Member")
    CURATOR = 20, _("Curator")
    ORGANISER = 30, _("Organiser")


class Standing(models.TextChoices):
    ACTIVE = "active", _("Active")
    REMOVED = "removed", _("Removed")  # may join again
    BANNED = "banned", _("Banned")


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> "MembershipQuerySet":
        return self.filter(standing=Standing.ACTIVE)


class Membership(models.Model):
    call = models.ForeignKey(Call, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.MEMBER)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACTIVE)
    joined_at = models.DateTimeField(default=timezone.now)
    licence_accepted_at = models.DateTimeField(null=True)
    rolls = models.ManyToManyField(Roll, related_name="+")  # on their contact sheet, besides those with pictures here
    reminded_at = models.DateTimeField(null=True)  # of frames that they have not submitted

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["call", "user"], name="one_membership_a_call")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def is_curator(self) -> bool:
        return self.role >= Role.CURATOR

    @property
    def is_organiser(self) -> bool:
        return self.role >= Role.ORGANISER


class LogEntry(Recorded):
    """What a curator or an organiser did. Every member can read it, so it never ties a person to a picture."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="log")
    actor = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
