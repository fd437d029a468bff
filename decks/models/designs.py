from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from decks.printing.deck import Design, Framing, Pattern, Size, print_dpi

SIZES = {
    Size.FRAME.value: _("Film frame, 80 × 120 mm"),
    Size.POKER.value: _("Poker, 63.5 × 88.9 mm"),
    Size.TAROT.value: _("Tarot, 70 × 121 mm"),
}
PATTERNS = {
    Pattern.ROSETTE.value: _("Rosette"),
    Pattern.APERTURE.value: _("Aperture"),
    Pattern.SPROCKETS.value: _("Sprockets"),
    Pattern.LATTICE.value: _("Lattice"),
    Pattern.RIPPLES.value: _("Ripples"),
}


class Printer(models.TextChoices):
    HOME = "home", _("At home, or in a copy shop")
    PRESS = "press", _("At a printing press")
    ONLINE = "online", _("At MakePlayingCards or The Game Crafter")


class Designed(models.Model):
    """How the printed cards look."""

    printer = models.CharField(max_length=10, choices=Printer, default=Printer.HOME)
    card_size = models.CharField(max_length=10, choices=SIZES, default=Size.FRAME.value)
    full_bleed = models.BooleanField(default=False)
    white_border = models.BooleanField(default=False)
    names_photographers = models.BooleanField(default=False)
    colour = models.CharField(max_length=7, default=Design().colour)
    pattern = models.CharField(max_length=20, choices=PATTERNS, default=Design().pattern.value)
    artwork = models.CharField(max_length=100, blank=True)  # a stored JPEG, in place of the pattern

    class Meta:
        abstract = True

    @property
    def design(self) -> dict[str, Any]:
        """These fields, to copy."""
        return {field.name: getattr(self, field.name) for field in Designed._meta.fields}

    def dpi_of(self, width: int, height: int, framing: object) -> float:
        return print_dpi(width, height, Size(self.card_size), self.full_bleed, Framing.from_json(framing))
