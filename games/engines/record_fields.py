"""Reads the parts of a record, and names the one that is wrong."""

from typing import Any, TypeVar

from games.engines.contract import BadRecord, Json

Kind = TypeVar("Kind")

NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def checked(value: Any, kind: type[Kind], place: str) -> Kind:
    if kind is int and type(value) is float and value.is_integer():
        value = int(value)  # JSON has one kind of number, and some programs write 950.0
    if type(value) is not kind:
        raise BadRecord(f"{place} is missing." if value is None else f"{place} must be {NAMES[kind]}.")
    return value


def list_of(value: Any, kind: type[Kind], place: str) -> list[Kind]:
    items = checked(value, list, place)
    return [checked(item, kind, f"{place}[{index}]") for index, item in enumerate(items)]


def house_rule(record: Json, name: str) -> bool:
    options = record.get("options")
    chosen = None if options is None else checked(options, dict, "options").get(name)
    return chosen is not None and checked(chosen, bool, f"options.{name}")
