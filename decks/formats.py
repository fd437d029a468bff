"""The exports, as an organiser chooses among them."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from decks.models import ARCHIVE, Edition, Printer
from decks.printing.deck import Format, Size


@dataclass(frozen=True)
class Offering:
    format: str
    name: StrOrPromise
    text: StrOrPromise
    printer: Printer | None = None

    @property
    def sizes(self) -> tuple[Size, ...]:
        return () if self.format in {ARCHIVE, Format.EXTRAS} else Format(self.format).sizes

    def usual_size(self, edition: Edition) -> Size:
        return Size(edition.card_size) if edition.card_size in self.sizes else self.sizes[0]


_HOME = _("The whole game on duplex sheets with cut marks: cards, backs, index card, strips, rules and credits.")
_ONLINE = _("A ZIP of the faces, the index card and the back, at this printer's pixel size. Add the strips and rules.")
_PRESS = _("A CMYK PDF with bleed, a back and a face for each card and the index card. Add the strips and rules.")

OFFERINGS = {
    offering.format: offering
    for offering in (
        Offering(Format.HOME_A4.value, _("Home printer, A4"), _HOME, Printer.HOME),
        Offering(Format.HOME_LETTER.value, _("Home printer, Letter"), _HOME, Printer.HOME),
        Offering(Format.PRESS.value, _("Printing press"), _PRESS, Printer.PRESS),
        Offering(Format.MPC.value, _("MakePlayingCards"), _ONLINE, Printer.ONLINE),
        Offering(Format.GAMECRAFTER.value, _("The Game Crafter"), _ONLINE, Printer.ONLINE),
        Offering(
            Format.EXTRAS.value,
            _("Strips and rules"),
            _("A PDF to print at home, beside cards from a printer: the 49 film strips, the rules and the credits."),
        ),
        Offering(Format.TTS.value, _("Tabletop Simulator"), _("A ZIP of card sheets and a saved object.")),
        Offering(
            ARCHIVE,
            _("Archive"),
            _("For another Photocracy site, or to keep: the full-size pictures, without tags, and all details."),
        ),
    )
}
