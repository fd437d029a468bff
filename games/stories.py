"""What a finished game leaves behind, for its page and its keepsakes."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from decks.models import Card
from games import positions, queries
from games.keepsakes.story import name_licences
from games.models import Table


@dataclass(frozen=True)
class CardWithLine:
    card: Card
    line: str


@dataclass(frozen=True)
class Told:
    """The story or, in a game of albums, one player's."""

    title: str
    credit: str
    story: list[CardWithLine]
    seat: int | None = None
    score: int | None = None

    @property
    def has_lines(self) -> bool:
        return any(each.line for each in self.story)

    @property
    def licences(self) -> list[str]:
        return name_licences(each.card.licence for each in self.story)


def title(table: Table, given: str) -> str:
    return given or table.game.story_wording.title % {"deck": table.edition.deck}


def credit(table: Table) -> str:
    return table.game.story_wording.credit % {"players": ", ".join(queries.players(table))}


def story(table: Table) -> Told:
    """In a game of albums, the winner's cards under the game's title."""
    names = table.game.engine.story(positions.state_of(table))
    words, cards = queries.story_words(table), queries.cards(table, names)
    told = [CardWithLine(cards[name], words.lines.get(name, "")) for name in names]
    return Told(title(table, words.title), credit(table), told)


def albums(table: Table) -> list[Told]:
    """The best first. There are none where everybody tells the one story."""
    collected = table.game.engine.albums(positions.state_of(table))
    players, cards = queries.players(table), queries.cards(table) if collected else {}
    return [
        Told(
            _("%(name)s’s album") % {"name": players[album.seat]},
            credit(table),
            [CardWithLine(cards[name], "") for name in album.cards],
            album.seat,
            album.score,
        )
        for album in collected
    ]
