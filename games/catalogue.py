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
class StoryWording:
    """The words for the cards that a finished game leaves behind, which its engine calls its `story`."""

    name: StrOrPromise
    invitation: StrOrPromise
    title: StrOrPromise  # with %(deck)s
    credit: StrOrPromise  # with %(players)s


@dataclass(frozen=True)
class Game:
    slug: str
    title: StrOrPromise
    usual_seats: int
    house_rules: Mapping[str, StrOrPromise]
    advice: Mapping[int, StrOrPromise]  # why a table of some size would do better with the usual seats
    pitch: StrOrPromise
    deck_needs: StrOrPromise  # why a small deck seats fewer players, or none
    story_wording: StoryWording
    stylesheets: tuple[str, ...] = ()
    invests_rolls: bool = False
    tells_a_story: bool = False  # its cards take lines, and the whole a title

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
    pitch=_("Three to seven players tell a story in photographs, and vote on how it goes on."),
    deck_needs=_("A game takes 64 cards."),
    story_wording=StoryWording(
        name=_("Story"),
        invitation=_("See and share the story"),
        title=_("A story from %(deck)s"),
        credit=_("Told by %(players)s"),
    ),
    invests_rolls=True,
    tells_a_story=True,
)

WIND_THE_FILM = Game(
    slug="wind-the-film",
    title=_("Wind the Film"),
    usual_seats=3,
    house_rules={
        "backs_show_half": _("House rule: a face-down card shows whether it is in 1–6 or 7–12"),
        "must_wind": _("House rule: winding is compulsory"),
    },
    advice={},
    pitch=_("Two to four players collect photographs in sets, from a hand whose order they cannot change."),
    deck_needs=_("Each colour takes twelve pictures, so two players need 60 cards, three need 72 and four need 84."),
    story_wording=StoryWording(
        name=_("Albums"),
        invitation=_("See and share the albums"),
        title=_("Albums from %(deck)s"),
        credit=_("Played by %(players)s"),
    ),
    stylesheets=("css/wind-the-film.css",),
)

GAMES = {game.slug: game for game in [PHOTOCRACY, WIND_THE_FILM]}
