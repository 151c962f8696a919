"""Checks one answer to a form, and names the key of a wrong one."""

from collections.abc import Mapping, Sequence
from typing import Any

from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.cards.sets import folded
from quietus_core.files import Mistakes, quoted, unknown
from quietus_core.game import Options


def one_of(catalogue: Catalogue, value: object, key: str, what: str, known: Sequence[str]) -> str:
    """By its code, in any case, or by its name."""
    if isinstance(value, str) and value in known:
        return value
    written = folded(str(value)[:100]) if isinstance(value, str | int) else ""
    for spelling in (str, catalogue.label):
        if found := [name for name in known if written and folded(spelling(name)) == written]:
            return found[0]
    for name, why in catalogue.left_out.items():
        if written in (folded(name), folded(catalogue.label(name))):
            raise Mistakes([f"{key}: {catalogue.label(name)} cannot be played. {why}"])
    raise Mistakes([f"{key}: {unknown(str(value), what, known)}"])


def several(
    catalogue: Catalogue, value: object, key: str, what: str, known: Sequence[str], most: int
) -> list[str]:
    items = str(value).replace(",", " ").split() if isinstance(value, str | int) else value
    if not isinstance(items, list | tuple) or len(items) > most:
        raise Mistakes([f"{key}: name up to {most}, from {', '.join(known)}."])
    names = [one_of(catalogue, item, key, what, known) for item in items]
    if len(set(names)) < len(names):
        raise Mistakes([f"{key}: each {what} can be named only once."])
    return names


def flag(asked: Options, key: str) -> bool:
    if not isinstance(value := asked.get(key, False), bool):
        raise Mistakes([f"{key}: write true or false."])
    return value


def only(asked: object, key: str, what: str, known: Sequence[str]) -> Mapping[str, Any]:
    if not isinstance(asked, Mapping):
        raise Mistakes([f"{key}: this should be a table of keys, not {quoted(asked)}."])
    if strays := [name for name in asked if name not in known]:
        raise Mistakes(f"{key}: {unknown(str(name), what, known)}" for name in strays)
    return asked
