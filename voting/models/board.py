from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from curation.models import Call, Membership, Picture
from voting.models.places import Place
from voting.models.rounds import Entry

LONGEST_COMMENT = 4000
LONGEST_STORY = 12  # pictures


class Move(models.Model):
    """A curator's change to the board, kept so that it can be undone."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="+")
    place = models.CharField(max_length=10, choices=Place)
    before = models.JSONField()  # each picture's id, and where it stood
    were_by_hands = models.JSONField(default=list)  # the ids of those that a show of hands had put there

    def __str__(self) -> str:
        return f"{len(self.before)} {self.place}"

    @property
    def first_code(self) -> str:
        first = Picture.objects.filter(pk__in=list(self.before)).order_by("number").first()
        return first.code if first else ""


class Placement(models.Model):
    """Where a picture stands on the board. One that has no placement is out."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="placement")
    call = models.ForeignKey(Call, models.CASCADE, related_name="+", db_index=False)  # the picture's, for the index
    place = models.CharField(max_length=10, choices=Place, default=Place.OUT)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")  # its latest published result
    is_nominated = models.BooleanField(default=False)
    # Who can still take the nomination back. Nobody else is shown: it may well be the photographer.
    nominator = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    is_by_hands = models.BooleanField(default=False)  # a meeting had the last word

    class Meta:
        indexes = [models.Index(fields=["call", "place"], name="placement_call_place")]

    def __str__(self) -> str:
        return f"{self.picture}: {self.place}"

    @property
    def why(self) -> str:
        if self.is_nominated and self.place == Place.PROPOSED:
            return _("Nominated")
        if self.is_by_hands:
            return _("By a show of hands")
        if not self.entry and self.place == Place.OUT:
            return _("Not voted on")
        return self.entry.why if self.entry and self.entry.place == self.place else _("Moved by a curator")


class Stance(models.Model):
    """Support or an objection. Only the counts are ever shown."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="stances")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    is_for = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "member"], name="one_stance_a_picture")]

    def __str__(self) -> str:
        return f"Stance on {self.picture}"


class Comment(models.Model):
    class State(models.TextChoices):
        SHOWN = "shown"
        DELETED = "deleted"  # by its author
        REMOVED = "removed"  # by a curator, who can put it back

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="comments")
    author = models.ForeignKey(Membership, models.CASCADE, related_name="comments")
    thread = models.ForeignKey("self", models.CASCADE, null=True, related_name="replies")  # its first comment
    text = models.TextField(max_length=LONGEST_COMMENT)
    mentioned = models.ManyToManyField(Membership, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.SHOWN)
    written_at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Comment on {self.picture}"

    def get_absolute_url(self) -> str:
        return reverse("voting:picture", args=[self.picture.call.slug, self.picture_id]) + f"#comment-{self.pk}"

    @property
    def is_shown(self) -> bool:
        return self.state == self.State.SHOWN


class Panel(models.Model):
    """A picture's place in the storyboard that a comment shares."""

    comment = models.ForeignKey(Comment, models.CASCADE, related_name="panels")
    position = models.PositiveSmallIntegerField()
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["comment", "position"], name="one_panel_a_position")]

    def __str__(self) -> str:
        return f"Panel {self.position} of {self.comment}"


class Report(models.Model):
    """A comment that waits for a curator's eye."""

    comment = models.ForeignKey(Comment, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Membership, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["comment", "reporter"], name="one_report_a_member")]

    def __str__(self) -> str:
        return f"Report of {self.comment}"


class Meeting(models.Model):
    """Exists while the club sits together, and says what is on the screen."""

    call = models.OneToOneField(Call, models.CASCADE, related_name="+")
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    ayes = models.PositiveIntegerField(null=True)  # both are null until the hands are counted
    noes = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"Meeting of {self.call}"

    @property
    def is_settled(self) -> bool:
        return self.ayes is not None


class Hand(models.Model):
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="hands")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    is_for = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meeting", "member"], name="one_hand_a_member")]

    def __str__(self) -> str:
        return f"Hand at {self.meeting}"
