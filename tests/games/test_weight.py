import gzip
import re
from pathlib import Path
from posixpath import dirname, join, normpath

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from games.actions import seating
from games.catalogue import GAMES
from games.identity import Person
from games.models import Table

BUDGET = 100_000


@pytest.mark.parametrize("game", GAMES)
def test_a_tables_styles_and_scripts_come_to_under_100_kb_compressed(client_of, edition, members, game):
    size = GAMES[game].engine.player_counts(edition.cards.count())[0]
    table = seating.open_table(Table(edition=edition, game_slug=game, size=size), Person(members[0].pk), "")
    page = client_of(members[0]).get(table.get_absolute_url()).text
    wanted = [*re.findall(rf'"{settings.STATIC_URL}([^"]+\.(?:css|js))"', page), f"js/games/{game}/board.js"]
    sizes = {}
    while wanted:
        if (name := wanted.pop()) not in sizes:
            source = Path(finders.find(name)).read_text()
            sizes[name] = len(gzip.compress(source.encode()))
            imported = re.findall(r'^import .*?"(.+?)";', source, re.MULTILINE)
            wanted += [normpath(join(dirname(name), path)) for path in imported]
    assert {"css/site.css", "js/socket.js"} < set(sizes)
    assert any("htmx" in name for name in sizes)
    assert sum(sizes.values()) < BUDGET
