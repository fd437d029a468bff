from django import forms
from django.utils.translation import gettext_lazy as _

from decks.models import Deck, Visibility


class DeckForm(forms.ModelForm[Deck]):
    visibility = forms.ChoiceField(
        label=_("Who can see and play it"),
        choices=Visibility,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Deck
        fields = ["title", "description", "visibility"]
        widgets = {"description": forms.Textarea({"rows": 3})}
