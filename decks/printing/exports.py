"""Make one of a deck's print files."""

from pathlib import Path
from tempfile import TemporaryDirectory

from decks.printing.booklet import write_booklet
from decks.printing.box import write_box
from decks.printing.contact_proof import PROOF, write_proof
from decks.printing.deck import BadExport, Format, Options, Paper, PrintDeck
from decks.printing.home import write_extras, write_home
from decks.printing.layout import MM, Blank
from decks.printing.online import MPC_BLEED, write_online
from decks.printing.paper import A4, LETTER
from decks.printing.pictures import Medium, describe_setting
from decks.printing.press import write_press
from decks.printing.run import Progress, Run
from decks.printing.tabletop import write_tabletop
from translations import gettext as _


def export(deck: PrintDeck, format: Format, options: Options, out: Path, progress: Progress | None = None) -> None:
    """Write the file whole or not at all. `progress` hears how many cards are done, and of how many."""
    if options.size not in format.sizes:
        reason = _("This printer has no %(size)s cards. Choose %(others)s or %(last)s.")
        raise BadExport(
            reason % {"size": options.size, "others": ", ".join(format.sizes[:-1]), "last": format.sizes[-1]}
        )
    if not deck.cards:
        raise BadExport(_("This deck has no cards to print."))
    run = Run(deck, *_set_up(format, options), progress or (lambda done, total: None))
    with TemporaryDirectory(dir=out.parent, prefix=".printing-") as scratch:
        unfinished = Path(scratch, "unfinished")
        _write(run, format, options, unfinished)
        unfinished.replace(out)
    run.progress(len(deck.cards), len(deck.cards))


def describe_faces(format: Format, options: Options, full_bleed: bool) -> str | None:
    """Exports that agree in this can share their cards' plates. None if the format has no faces."""
    if format in (Format.EXTRAS, Format.BOOKLET, Format.BOX):
        return None
    blank, medium = _set_up(format, options)
    return describe_setting(blank, full_bleed, medium)


def _set_up(format: Format, options: Options) -> tuple[Blank, Medium]:
    blank = options.size.blank._replace(bleed_margin=MPC_BLEED) if format == Format.MPC else options.size.blank
    return blank, {Format.PRESS: Medium(is_cmyk=True), Format.PROOF: PROOF}.get(format, Medium())


def _write(run: Run, format: Format, options: Options, out: Path) -> None:
    right, up = (offset * MM for offset in options.back_offset_mm)
    paper = LETTER if options.paper == Paper.LETTER else A4
    match format:
        case Format.HOME_A4:
            write_home(run, out, A4, (right, up))
        case Format.HOME_LETTER:
            write_home(run, out, LETTER, (right, up))
        case Format.EXTRAS:
            write_extras(run.deck, out, paper, (right, up))
        case Format.BOOKLET:
            write_booklet(run, out, paper, (right, up))
        case Format.BOX:
            write_box(run, out, paper, options.stock_mm * MM)
        case Format.PROOF:
            write_proof(run, out, paper)
        case Format.PRESS:
            write_press(run, out)
        case Format.MPC | Format.GAMECRAFTER:
            write_online(run, out)
        case Format.TTS:
            write_tabletop(run, out, options.sheets_url)
