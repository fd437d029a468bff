"""What is known of an edition while a call is still making it."""

from django.db import models

from curation.models import Call, Picture
from decks.models.designs import Designed
from decks.models.editions import Card, Edition


class Plan(Designed):
    """A call without one gets the usual design, and ends in a new deck."""

    call = models.OneToOneField(Call, models.CASCADE, primary_key=True, related_name="+")
    follows = models.ForeignKey(Edition, models.SET_NULL, null=True, related_name="plans")

    def __str__(self) -> str:
        return str(self.call)


class Carried(models.Model):
    """A picture that came into its call as a card. It keeps that card's credit, licence and place."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="carried")
    card = models.ForeignKey(Card, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.card} → {self.picture}"
