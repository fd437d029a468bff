from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from decks import queries
from decks.models import Deck, Visibility
from members.models import User
from runtime.edit_forms import EditForm


def visibility_field() -> forms.ChoiceField:
    label = _("Who can see and play it")
    return forms.ChoiceField(label=label, choices=Visibility, initial=Visibility.CALL, widget=forms.RadioSelect)


class DeckForm(EditForm, forms.ModelForm[Deck]):
    visibility = visibility_field()

    class Meta:
        model = Deck
        fields = ["title", "description", "credits", "language", "visibility", "allows_guests"]
        widgets = {"description": forms.Textarea({"rows": 3}), "credits": forms.Textarea({"rows": 2})}
        help_texts = {
            "credits": _("The club, the darkroom, whoever helped. The photographers are credited anyway."),
            "allows_guests": _(
                "Whoever has the link sees the cards of that one game, which may be most of a small deck, "
                "but not the deck’s page or files. A deck that anybody can see always takes guests."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].required = False
        if not self.instance.pk:
            self.initial["language"] = get_language()

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self.initial["language"])

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class OrganiserForm(forms.Form):
    def __init__(self, deck: Deck, user: User, data: Any = None) -> None:
        super().__init__(data)
        if fellows := queries.possible_organisers(deck, user):
            label = _("Add somebody you know")
            self.fields["fellow"] = forms.ModelChoiceField(fellows, label=label, empty_label="", required=False)
        self.fields["email"] = forms.EmailField(label=_("Add a member by their email"), required=False)

    def chosen(self) -> User | None:
        if not self.is_valid():
            return None
        by_email = User.objects.filter(email=self.cleaned_data["email"].lower(), is_active=True)
        return self.cleaned_data.get("fellow") or by_email.first()
