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
    heeds: tuple[str, ...] = ()  # further options

    @property
    def sizes(self) -> tuple[Size, ...]:
        return () if self.format in {ARCHIVE, Format.EXTRAS} else Format(self.format).sizes

    def usual_size(self, edition: Edition) -> Size:
        return Size(edition.card_size) if edition.card_size in self.sizes else self.sizes[0]


@dataclass(frozen=True)
class Group:
    name: StrOrPromise
    text: StrOrPromise
    offerings: tuple[Offering, ...]

    def suits(self, edition: Edition) -> bool:
        return any(offering.printer == edition.printer for offering in self.offerings)


_ONLINE = _("A ZIP of the faces and the back, at the pixel size that this printer's website asks for.")

GROUPS = (
    Group(
        _("At home, or in a copy shop"),
        _("One PDF has the cards, index card, film strips, rules and credits. Page 1 says how to print it."),
        (
            Offering(
                Format.HOME_A4.value,
                _("Home printer, A4"),
                _("The whole game, on paper of 210 × 297 mm."),
                Printer.HOME,
                heeds=("back_offset_mm",),
            ),
            Offering(
                Format.HOME_LETTER.value,
                _("Home printer, Letter"),
                _("The whole game, on paper of 8½ × 11 in."),
                Printer.HOME,
                heeds=("back_offset_mm",),
            ),
        ),
    ),
    Group(
        _("At a printer of cards"),
        _("You need two files: one for the printer, and the strips and rules. Look over the proof before you pay."),
        (
            Offering(
                Format.PROOF.value,
                _("Contact proof"),
                _("Every card, small, with its crop, its cut and any warnings."),
                heeds=("paper",),
            ),
            Offering(
                Format.PRESS.value,
                _("Printing press"),
                _("Tell the printer: a CMYK PDF at 300 dpi with 3.175 mm of bleed, two pages a card, the back first."),
                Printer.PRESS,
            ),
            Offering(Format.MPC.value, _("MakePlayingCards"), _ONLINE, Printer.ONLINE),
            Offering(Format.GAMECRAFTER.value, _("The Game Crafter"), _ONLINE, Printer.ONLINE),
            Offering(
                Format.EXTRAS.value,
                _("Strips and rules"),
                _("A PDF to print yourself: the 49 film strips that players vote with, the rules and the credits."),
                heeds=("paper", "back_offset_mm"),
            ),
        ),
    ),
    Group(
        _("The box"),
        _("Wherever the cards are printed. Both show the deck's cover."),
        (
            Offering(
                Format.BOX.value,
                _("Box"),
                _("A pattern to cut and fold, sized for the cards, the strips and the booklet."),
                heeds=("paper", "stock_mm"),
            ),
            Offering(
                Format.BOOKLET.value,
                _("Booklet"),
                _("The rules, the credits and a picture index of the photographers, the size of a card."),
                heeds=("paper", "back_offset_mm"),
            ),
        ),
    ),
    Group(
        _("Not on paper"),
        "",
        (
            Offering(
                Format.TTS.value,
                _("Tabletop Simulator"),
                _("A ZIP of card sheets and a saved object."),
                heeds=("sheets_url",),
            ),
            Offering(
                ARCHIVE,
                _("Archive"),
                _("To import on another Photocracy site, or to keep: the full-size pictures and all their details."),
            ),
        ),
    ),
)
OFFERINGS = {offering.format: offering for group in GROUPS for offering in group.offerings}
