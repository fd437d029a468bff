"""The part of a recipe that was measured, not chosen."""

from dataclasses import dataclass

from darkroom.errors import BadRecipe
from darkroom.stored import read_flag, read_list, read_number, read_object


@dataclass(frozen=True, slots=True)
class Balance:
    """What was measured of a negative. It is stored, so that a better way of measuring changes no finished picture."""

    black: tuple[float, ...]  # for each channel that is used, the density that prints as black
    span: tuple[float, ...]  # and how much denser white is
    decades: float  # of light, between the two
    gain: float = 1.0
    is_linear: bool = False  # the file's numbers are light as it is
    channel: int | None = None  # the only one that is used, of a black-and-white negative
    flare: float = 0.002  # light that is added before densities are taken
    is_from_roll: bool = False  # its colours are those of a whole roll, and so outlast a new crop
    roll_white: float = 0.0  # decades from black to the white of the roll's usual frame


def read_balance(value: object) -> Balance | None:
    if value is None:
        return None
    fields = read_object(value, "balance")
    channel = fields.get("channel")
    if channel is not None and (type(channel) is not int or not 0 <= channel <= 2):
        raise BadRecipe("channel", "must be 0, 1, 2 or null.")
    count = 3 if channel is None else 1
    return Balance(
        black=tuple(read_list("black", fields.get("black"), count, -10, 10)),
        span=tuple(read_list("span", fields.get("span"), count, 0.01, 20)),
        decades=read_number("decades", fields.get("decades"), 0.1, 5),
        gain=read_number("gain", fields.get("gain", 1), 0.01, 100),
        is_linear=read_flag("is_linear", fields.get("is_linear", False)),
        channel=channel,
        flare=read_number("flare", fields.get("flare", 0.002), 1e-6, 1),
        is_from_roll=read_flag("is_from_roll", fields.get("is_from_roll", False)),
        roll_white=read_number("roll_white", fields.get("roll_white", 0), -50, 50),
    )
