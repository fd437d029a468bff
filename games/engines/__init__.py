"""The games' rules and bots: no Django, no clock and no global randomness."""

from games.engines import photocracy, wind_the_film
from games.engines.contract import Engine

ENGINES: dict[str, Engine] = {"photocracy": photocracy, "wind-the-film": wind_the_film}
