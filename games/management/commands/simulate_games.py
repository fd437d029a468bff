import json
from argparse import ArgumentParser
from collections.abc import Collection
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from decks.models import Deck
from decks.queries import latest_editions
from games.bot_briefs import pictures_of
from games.catalogue import GAMES
from games.engines import contract
from games.engines.simulation import made_up_deck, simulate
from runtime.database import prepare_database
from subjects import seeing
from vision import vectors

PICTURE_ENDINGS = {".avif", ".heic", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}


class Command(BaseCommand):
    help = "Let bots play many games, and print the figures as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", help=" or ".join(GAMES))
        parser.add_argument("--players", type=int, help="default: the game's usual number")
        parser.add_argument("--games", type=int, default=1000, help="default: %(default)s")
        parser.add_argument(
            "--bot",
            action="append",
            help="a bot's name (default: random). Give several, to seat them together: the last fills the table",
        )
        parser.add_argument("--house-rule", action="append", default=[], help="turn one on")
        pictures = parser.add_mutually_exclusive_group()
        pictures.add_argument("--photos", type=Path, help="a folder of pictures to play with (default: made-up ones)")
        pictures.add_argument("--deck", metavar="SLUG", help="or the pictures of one of the site's decks")
        parser.add_argument("--looks-only", action="store_true", help="bots are not told what the pictures show")
        parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")

    def handle(self, *args: Any, game: str, games: int, seed: int, **options: Any) -> None:
        _require_among("game", [game], GAMES)
        engine = GAMES[game].engine
        bots = [name.strip() for names in options["bot"] or ["random"] for name in names.split(",")]
        players = max(len(bots), GAMES[game].usual_seats) if options["players"] is None else options["players"]
        _require_among("bot", bots, engine.BOTS)
        _require_among("house rule", options["house_rule"], engine.HOUSE_RULES)
        if games < 1:
            raise CommandError("--games must be 1 or more.")
        deck = _deck_to_play(options["photos"], options["deck"])
        if not (counts := engine.player_counts(len(deck.cards))):
            raise CommandError(f"{len(deck.cards)} pictures are too few for {game}.")
        if players not in counts:
            raise CommandError(f"--players must be from {counts[0]} to {counts[-1]}.")
        if len(bots) > players:
            raise CommandError(f"{len(bots)} bots cannot sit in {players} seats.")
        bots += bots[-1:] * (players - len(bots))
        house_rules = dict.fromkeys(options["house_rule"], True)
        figures = simulate(engine, deck, bots, games, house_rules, seed, sighted=not options["looks_only"])
        self.stdout.write(json.dumps({"game": game, "players": players, "games": games, "seed": seed, **figures}))


def _require_among(what: str, names: list[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise CommandError(f"There is no {what} called {name!r}. Choose from: {', '.join(known)}.")


def _deck_to_play(folder: Path | None, slug: str | None) -> contract.Deck:
    if folder:
        return made_up_deck(*_look_at(folder))
    if not slug:
        return made_up_deck()
    prepare_database()
    if not (edition := latest_editions(Deck.objects.filter(slug=slug)).first()):
        raise CommandError(f"There is no finished deck “{slug}”.")
    likenesses, subjects = pictures_of(edition.cards.not_taken_down())
    if not likenesses:
        raise CommandError(f"Every card of “{slug}” is taken down.")
    return made_up_deck(list(likenesses.values()), [subjects.get(number, b"") for number in likenesses])


def _look_at(folder: Path) -> tuple[list[bytes], list[bytes]]:
    """The likeness of each picture in a folder and, with the model, its vector: as a card of it would have."""
    # Imported here: libvips takes a while to load, and most runs have no use for it.
    from darkroom.errors import UnreadableScan
    from darkroom.operations import Layer, render
    from darkroom.recipe import Recipe

    if not (paths := sorted(path for path in folder.glob("*") if path.suffix.lower() in PICTURE_ENDINGS)):
        raise CommandError(f"There are no pictures in {folder}.")
    likenesses, subjects = [], []
    for path in paths:
        try:
            rendered = render([Layer(path, Recipe())])
        except (UnreadableScan, OSError) as error:
            raise CommandError(f"{path}: {error}") from None
        likenesses.append(rendered.likeness)
        if seeing.has_model():
            subjects.append(vectors.pack(seeing.describe_pictures([rendered.files["small"]])))
    return likenesses, subjects
