from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from decks import queries
from decks.models import Deck, Visibility
from members.models import User


class DeckForm(forms.ModelForm[Deck]):
    visibility = forms.ChoiceField(label=_("Who can see and play it"), choices=Visibility, widget=forms.RadioSelect)

    class Meta:
        model = Deck
        fields = ["title", "description", "credits", "visibility"]
        widgets = {"description": forms.Textarea({"rows": 3}), "credits": forms.Textarea({"rows": 2})}
        help_texts = {"credits": _("The club, the darkroom, whoever helped. The photographers are credited anyway.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.instance.editions.exclude(call=None).exists():
            self.fields["visibility"] = visibility_without_a_call()


def visibility_without_a_call() -> forms.ChoiceField:
    choices = dict(Visibility.choices) | {Visibility.CALL.value: _("Only its organisers")}
    label = DeckForm.base_fields["visibility"].label
    return forms.ChoiceField(label=label, choices=choices, initial=Visibility.SITE, widget=forms.RadioSelect)


class OrganiserForm(forms.Form):
    def __init__(self, deck: Deck, user: User, data: Any = None) -> None:
        super().__init__(data)
        if fellows := queries.possible_organisers(deck, user):
            label = _("Add somebody from your calls")
            self.fields["fellow"] = forms.ModelChoiceField(fellows, label=label, empty_label="", required=False)
        self.fields["email"] = forms.EmailField(label=_("Add a member by their email"), required=False)

    def chosen(self) -> User | None:
        if not self.is_valid():
            return None
        by_email = User.objects.filter(email=self.cleaned_data["email"].lower(), is_active=True)
        return self.cleaned_data.get("fellow") or by_email.first()
