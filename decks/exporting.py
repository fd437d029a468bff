"""Hands an edition to the pure code that prints or packs it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language, override

from darkroom.errors import UnreadableScan
from darkroom.recipe import Blend
from decks import checks, plates, queries
from decks.deck_files.archive import picture_name, write_archive
from decks.deck_files.contents import CardEntry, Contents, DesignEntry, FilmEntry
from decks.models import ARCHIVE, Card, Designed, Edition
from decks.printing.deck import (
    BadExport,
    Design,
    Format,
    Framing,
    Negative,
    Options,
    Paper,
    Pattern,
    PrintCard,
    PrintDeck,
    Size,
)
from decks.printing.exports import describe_faces, export
from films.money import format_money
from images import renditions
from images.developing import negatives_of
from runtime import files
from runtime.isolation import Crashed, Overrun, Progress, isolated, isolated_in_steps
from runtime.refusals import Refused
from translations import gettext as _

RULES = "games/photocracy/rules.html"
SECONDS_A_STEP = 900  # the last one writes out the whole of a PDF


def write_export(edition: Edition, format: str, options: dict[str, Any], out: Path, progress: Progress) -> None:
    """In the deck's language, unless the options name another."""
    options = dict(options)
    cards = list(edition.cards.prefetch_related("films", "image__layers__scan"))
    try:
        with override(options.pop("language", None) or edition.deck.language), ExitStack() as stack:
            design = stack.enter_context(design_of(edition))
            if format == ARCHIVE:
                printed = tuple(_print_card(card, _negatives(card, stack)) for card in cards)
                packed = (_contents(edition, cards), edition.number, printed, design.artwork)
                isolated_in_steps(write_archive, *packed, out, progress=progress, seconds=SECONDS_A_STEP)
            else:
                _print(edition, cards, design, Format(format), _options(**options), out, progress)
    except (BadExport, UnreadableScan) as error:
        raise Refused(str(error)) from None
    except Crashed:
        raise
    except Overrun as overrun:
        raise Refused(_("The file could not be made: %(cause)s.") % {"cause": overrun}) from None


@contextmanager
def design_of(designed: Designed) -> Iterator[Design]:
    with files.on_disk(designed.artwork) if designed.artwork else nullcontext() as artwork:
        yield Design(
            designed.full_bleed,
            designed.colour,
            Pattern(designed.pattern),
            artwork,
            designed.white_border,
            designed.names_photographers,
        )


def _options(
    size: str = Size.FRAME, back_offset_mm: tuple[float, float] = (0, 0), paper: str = Paper.A4, **others: Any
) -> Options:
    return Options(Size(size), (back_offset_mm[0], back_offset_mm[1]), paper=Paper(paper), **others)


def _print(
    edition: Edition, cards: list[Card], design: Design, format: Format, options: Options, out: Path, progress: Progress
) -> None:
    """Only a card that has no plate yet needs its originals."""
    setting = isolated(describe_faces, format, options, design.full_bleed)
    warnings = checks.by_card(edition, cards if format == Format.PROOF else [])
    with ExitStack() as stack:
        at_hand = stack.enter_context(plates.at_hand(cards, setting))
        printed = tuple(
            replace(
                _print_card(card, () if at_hand.has(card) else _negatives(card, stack)),
                warnings=tuple(warnings[card]),
                plate=at_hand.path_of(card),
            )
            for card in cards
        )

        def keep_and_report(done: int, total: int) -> None:
            at_hand.keep_first(done)
            progress(done, total)

        deck = _print_deck(edition, printed, design, queries.cover_of(edition.deck, cards))
        isolated_in_steps(export, deck, format, options, out, progress=keep_and_report, seconds=SECONDS_A_STEP)


def _negatives(card: Card, stack: ExitStack) -> tuple[Negative, ...]:
    layers = [] if card.image.is_blank else stack.enter_context(negatives_of(list(card.image.layers.all())))
    negatives = tuple(Negative(layer.path, layer.recipe, layer.placement) for layer in layers)
    return negatives or (Negative(renditions.placeholder()),)


def _print_card(card: Card, negatives: tuple[Negative, ...]) -> PrintCard:
    return PrintCard(
        card.number,
        negatives,
        blend=Blend(card.image.blend) if len(negatives) > 1 else None,
        films=tuple(film.short_name for film in card.films.all()),
        photographer=card.photographer,
        title=card.title,
        licence=card.licence,
        framing=Framing.from_json(card.framing),
    )


def _print_deck(edition: Edition, cards: tuple[PrintCard, ...], design: Design, cover: Card) -> PrintDeck:
    return PrintDeck(
        title=edition.title,
        description=edition.description,
        credits=edition.credits,
        edition=edition.number,
        cards=cards,
        prices=tuple(
            (film.name, format_money(film.price, edition.currency, get_language() or "en"))
            for film in edition.films.all()
        ),
        design=design,
        cover_number=cover.number,
        rules_html=str.__str__(render_to_string(RULES)),  # a plain string, or unpickling it would import Django
    )


def _contents(edition: Edition, cards: list[Card]) -> Contents:
    """Films are sorted here, since two sites' databases may not sort alike."""
    films = sorted(edition.films.all(), key=str)
    return Contents(
        cards=tuple(map(_card_entry, cards)),
        films=tuple(FilmEntry(film.name, film.short_name, film.price) for film in films),
        currency=edition.currency,
        title=edition.title,
        description=edition.description,
        credits=edition.credits,
        language=edition.deck.language,
        design=DesignEntry(
            Size(edition.card_size),
            edition.full_bleed,
            edition.colour,
            Pattern(edition.pattern),
            white_border=edition.white_border,
            names_photographers=edition.names_photographers,
        ),
    )


def _card_entry(card: Card) -> CardEntry:
    films = tuple(sorted(film.name for film in card.films.all()))
    framing = Framing.from_json(card.framing)
    texts = {name: getattr(card, name) for name in ("photographer", "title", "description", "licence")}
    return CardEntry(picture_name(card.number), films, framing=framing, taken_down=card.is_taken_down, **texts)
