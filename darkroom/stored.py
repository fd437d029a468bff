"""Read the plain values of a stored recipe, which may have come from anywhere."""

from darkroom.errors import BadRecipe

VERSION = 2


def read_object(data: object, name: str) -> dict[str, object]:
    if not isinstance(data, dict):
        raise BadRecipe(name, "must be an object.")
    version = data.get("version", VERSION)
    if type(version) is not int or not 1 <= version <= VERSION:
        raise BadRecipe("version", f"must be a whole number no higher than {VERSION}.")
    return data


def read_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadRecipe(name, "must be true or false.")
    return value


def read_number(name: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:  # NaN is in no range
        raise BadRecipe(name, f"must be a number from {low} to {high}.")
    return float(value)


def read_list(name: str, value: object, count: int, low: float = 0, high: float = 1) -> list[float]:
    if not isinstance(value, list | tuple) or len(value) != count:
        raise BadRecipe(name, f"must be a list of {count} numbers, or null.")
    return [read_number(name, part, low, high) for part in value]
