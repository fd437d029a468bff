"""A print run: a deck's faces in order, developed a few cards ahead of whoever draws them."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice, zip_longest

from decks.printing.backs import make_back
from decks.printing.deck import PrintCard, PrintDeck
from decks.printing.document import Drawing
from decks.printing.faces import Face
from decks.printing.index_card import make_index
from decks.printing.layout import Blank
from decks.printing.pictures import Medium, make_picture

THREADS = min(os.cpu_count() or 1, 3)  # each may hold a decoded camera raw

Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Run:
    deck: PrintDeck
    blank: Blank
    medium: Medium
    progress: Progress

    def back(self) -> Drawing:
        return make_back(self.deck.title, self.blank, self.deck.design, self.medium)

    def index(self) -> list[Drawing]:
        return make_index(self.deck, self.blank)

    def faces(self) -> Iterator[Face]:
        cards, total = iter(self.deck.cards), len(self.deck.cards)
        with ThreadPoolExecutor(THREADS) as pool:
            ahead: deque[Future[Face]] = deque()
            for done in range(total):
                self.progress(done, total)
                ahead.extend(pool.submit(self._make_face, card) for card in islice(cards, 2 * THREADS - len(ahead)))
                yield ahead.popleft().result()

    def cards(self) -> Iterator[tuple[Drawing, Drawing]]:
        """The front and the back of every card, the index card last."""
        back, index = self.back(), self.index()
        yield from ((face.draw, back) for face in self.faces())
        yield from zip_longest(index[::2], index[1::2], fillvalue=back)

    def _make_face(self, card: PrintCard) -> Face:
        design = self.deck.design
        return Face(card, make_picture(card, self.blank, design.full_bleed, self.medium), design)
