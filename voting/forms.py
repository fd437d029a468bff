from collections.abc import Sized
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from runtime.edit_forms import EditForm
from voting.actions.votes import Verdict
from voting.models import Comment, Place, Pool, Round
from voting.models.board import LONGEST_STORY
from voting.tally.policy import LARGEST_RESERVE

MOST = 1_000_000  # far more pictures than a call has, and far less than a database column holds
HELP = {
    "closes_at": _("In your own time zone. You can also close it sooner."),
    "votes_each": _("Leave it empty to give everybody every picture. A voter gets through about 300 an hour."),
    "minimum_votes": _("After that, votes go to the pictures whose place is most in doubt."),
    "is_open_to_audit": _(
        "Members can then download the single ballots. They bear no names, but in a small club most can be traced, "
        "since nobody votes on their own pictures. Voters are told, and it cannot be changed later."
    ),
}


class NumbersForm(forms.ModelForm[Round]):
    """Every count in a round's forms starts at 1."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.help_text = HELP.get(name, "")
            if type(field) is forms.IntegerField:
                self.fields[name] = forms.IntegerField(
                    label=field.label, help_text=field.help_text, required=field.required, min_value=1, max_value=MOST
                )


class ChangeRoundForm(EditForm, NumbersForm):
    class Meta:
        model = Round
        fields = ["closes_at", "votes_each", "minimum_votes", "excludes_newcomers"]
        widgets = {"closes_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}


class OpenRoundForm(NumbersForm):
    pictures = forms.ChoiceField(label=_("Pictures"))

    class Meta(ChangeRoundForm.Meta):
        fields = ["pictures", "marks", "jury", *ChangeRoundForm.Meta.fields, "is_open_to_audit"]

    def __init__(self, data: Any, suggested: Round) -> None:
        super().__init__(data, instance=suggested, initial={"pictures": suggested.source_id or suggested.pool})
        self.earlier = {str(round.pk): round for round in suggested.call.rounds.all()}
        pools = [Pool.ALL, Pool.REST] if self.earlier else [Pool.ALL]
        best = gettext("Round %(number)d’s best, as the board has left them")
        choices = [(pool.value, str(pool.label)) for pool in pools]
        choices += [(key, best % {"number": round.number}) for key, round in self.earlier.items()]
        self.fields["pictures"] = forms.ChoiceField(label=_("Pictures"), choices=choices)

    def setup(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        pool = chosen.pop("pictures")
        source = self.earlier.get(pool)
        return chosen | {"pool": Pool.BEST if source else pool, "source": source}


class TermsForm(NumbersForm):
    class Meta:
        model = Round
        fields = ["rule", "threshold", "seats", "cap"]

    def __init__(self, data: Any, round: Round) -> None:
        super().__init__(data, instance=round, initial={"threshold": f"{round.threshold.normalize():f}"})
        lowest, highest = round.scale.shown_as
        self.fields["threshold"] = forms.DecimalField(
            label=_("Threshold, in stars") if round.has_stars else _("Threshold, in per cent"),
            help_text=_("The lowest score that gets a picture in."),
            min_value=lowest,
            max_value=highest,
            decimal_places=2,
        )
        for name in ("seats", "cap"):
            self.fields[name].widget.attrs["placeholder"] = _("Any")
        self.fields["cap"].help_text = _(
            "Applied when you publish. The preview leaves it out, or it would tell you whose pictures are whose."
        )
        if round.counts_heads:
            self.fields["rule"].help_text = _(
                "By score, the best liked go in. Proportionally, a minority's taste gets its share too."
            )
        else:
            self.fields["rule"].widget = forms.HiddenInput()


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        try:
            return [UUID(text) for text in value or []]
        except (AttributeError, TypeError, ValueError):
            raise ValidationError(_("That is not a list of pictures.")) from None


class VerdictsField(forms.Field):
    def to_python(self, value: Any) -> dict[UUID, Verdict]:
        try:
            return {UUID(picture): verdict for picture, verdict in (value or {}).items()}
        except (AttributeError, ValueError):
            raise ValidationError(_("Votes should pair each picture's id with a verdict.")) from None


class TimesField(forms.Field):
    def to_python(self, value: Any) -> dict[UUID, datetime]:
        try:
            return {UUID(picture): datetime.fromtimestamp(ms / 1000, UTC) for picture, ms in (value or {}).items()}
        except (AttributeError, OSError, OverflowError, TypeError, ValueError):
            raise ValidationError(_("Times should pair each picture's id with milliseconds since 1970.")) from None


class VotesForm(forms.Form):
    """The JSON that the light table sends. Without `holding`, nothing is dealt."""

    MOST_AT_ONCE = 500

    votes = VerdictsField(required=False)
    times = TimesField(required=False)
    holding = IdsField(required=False)
    asking = IdsField(required=False)
    reserve = IdsField(required=False)
    wanted_reserve = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_RESERVE)

    def clean(self) -> None:
        if any(isinstance(given, Sized) and len(given) > self.MOST_AT_ONCE for given in self.cleaned_data.values()):
            raise ValidationError(_("Send %(most)d pictures at most at a time.") % {"most": self.MOST_AT_ONCE})


class MoveForm(forms.Form):
    place = forms.TypedChoiceField(choices=Place.choices, coerce=Place)
    seen_at = forms.TypedChoiceField(choices=Place.choices, coerce=Place, required=False, empty_value=None)
    pictures = IdsField(error_messages={"required": _("Tick some pictures first.")})


class StoryboardForm(forms.Form):
    story = forms.CharField(required=False)

    def clean_story(self) -> list[UUID]:
        try:
            ids = list(dict.fromkeys(UUID(part) for part in self.cleaned_data["story"].split(",") if part))
        except ValueError:
            raise ValidationError(_("This storyboard's address is broken. It may have been cut short.")) from None
        if len(ids) > LONGEST_STORY:
            raise ValidationError(_("A storyboard holds %(most)d pictures at most.") % {"most": LONGEST_STORY})
        return ids


class EditCommentForm(EditForm, forms.Form):
    def __init__(self, data: Any, comment: Comment) -> None:
        super().__init__(data, initial={"text": comment.text})
        self.fields["text"] = forms.Field(widget=forms.Textarea, required=False)  # the action says what is wrong
