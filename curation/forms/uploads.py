from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation import film_index
from curation.forms.films import FilmField
from curation.forms.index import detail_fields
from curation.models import Membership
from darkroom import roll_logs
from darkroom.recipe import Kind
from images.forms import OffersForm
from images.uploads import Offer

KINDS = {
    Kind.POSITIVE: _("Positive"),
    Kind.COLOUR_NEGATIVE: _("Colour negative"),
    Kind.BW_NEGATIVE: _("B&W negative"),
}


class UploadForm(OffersForm):
    """With the film index of their roll."""

    from_tags = forms.BooleanField(label=_("The film is in the files' tags or in a roll log"), required=False)
    roll_log = forms.FileField(
        label=_("Roll log"), help_text=_("JSON from Lightme, Crown+Flint or Exif Notes."), required=False
    )
    kind = forms.ChoiceField(label=_("Kind"), choices=[("", _("Recognise it")), *KINDS.items()], required=False)
    submit_all = forms.BooleanField(label=_("Submit every frame, without choosing"), required=False)

    def __init__(self, uploader: Membership, *args: Any) -> None:
        super().__init__(*args)
        self.uploader = uploader
        self.fields["film"] = FilmField(uploader.call, required=False, help_text=_("Not sure? Choose “Unknown film”."))
        self.fields["film"].widget.attrs["placeholder"] = _("Such as Tri-X or Portra 400")
        self.fields |= detail_fields(film_index.DETAILS)
        self.fields["accepts_licence"] = forms.BooleanField(
            label=_("The photographer grants the licence") if uploader.is_organiser else _("I grant the licence"),
            initial=bool(uploader.licence_accepted_at),
            error_messages={"required": _("Accept the licence to submit pictures.")},
        )
        if uploader.is_organiser:
            others = uploader.call.memberships.active().exclude(pk=uploader.pk).select_related("user")
            self.fields["photographer"] = forms.ModelChoiceField(
                others.order_by("user__display_name"),
                label=_("Photographer"),
                help_text=_("What you upload for a member appears among their pictures, not yours."),
                empty_label=_("Myself"),
                required=False,
            )

    def clean_roll_log(self) -> list[roll_logs.LogEntry]:
        file = self.cleaned_data["roll_log"]
        try:
            return roll_logs.read_roll_log(file.read()) if file else []
        except roll_logs.BadRollLog as error:
            raise forms.ValidationError(f"{file.name}: {error}") from None

    def clean(self) -> None:
        if "film" not in self.errors and not any(
            self.cleaned_data.get(name) for name in ("film", "from_tags", "roll_log")
        ):
            self.add_error("film", _("Name the film, or choose “Unknown film”."))

    def offers(self) -> list[Offer]:
        typed = {name: self.cleaned_data[name] for name in ("film", *film_index.DETAILS)}
        offers = super().offers()
        logged = roll_logs.match_log(self.cleaned_data["roll_log"], [offer.file_name for offer in offers])
        return [
            replace(each, index=film_index.filled_in(typed, tags)) for each, tags in zip(offers, logged, strict=True)
        ]
