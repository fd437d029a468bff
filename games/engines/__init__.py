"""The games' rules and bots: no Django, no clock and no global randomness."""

from games.engines import photocracy
from games.engines.contract import Engine

ENGINES: dict[str, Engine] = {"photocracy": photocracy}
