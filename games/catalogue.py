"""The games that a table can be set for: each an engine, with what people need to be told about it.

A game's templates are in `templates/games/<slug>/`, and its board is `static/js/games/<slug>/board.js`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engines import ENGINES
from games.engines.contract import Engine


@dataclass(frozen=True)
class Game:
    slug: str
    title: StrOrPromise
    usual_seats: int
    house_rules: Mapping[str, StrOrPromise]
    advice: Mapping[int, StrOrPromise]  # why a table of some size would do better with the usual seats
    invests_rolls: bool = False

    @property
    def engine(self) -> Engine:
        return ENGINES[self.slug]

    def template(self, name: str) -> str:
        return f"games/{self.slug}/{name}.html"


PHOTOCRACY = Game(
    slug="photocracy",
    title=_("Photocracy"),
    usual_seats=5,
    house_rules={"storyteller_votes": _("House rule: the storyteller’s strip counts like any other")},
    advice={3: _("With three players it pays always to vote for the other card. Two bots make a better game.")},
    invests_rolls=True,
)

GAMES = {game.slug: game for game in [PHOTOCRACY]}
