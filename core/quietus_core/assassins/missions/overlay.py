"""Lays a file's figures, event cards and tactics over those that it starts from."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import to_builtins

from quietus_core.assassins.board.cards import Card
from quietus_core.assassins.board.schema import GUARDS, MOST_CARDS, MOST_KINDS
from quietus_core.assassins.content import defaults
from quietus_core.files import misfits, subkey, unknown

_KEY = re.compile(r"(?!r\d+$)[a-z][a-z0-9_-]{0,29}")
_CARD_KEYS = (*Card.__struct_fields__, "count")
_RULES_WORDS = (
    *("shoot", "fight", "sight", "attacked", "reaction", "witness", "spread", "heard", "woke"),
    *("pariah", "familiar"),
)
"""Events and views use these where they would otherwise have such a key."""


@cache
def usual_content() -> dict[str, Any]:
    return {"figures": to_builtins(defaults.figures()), "events": defaults.event_counts()}


def overlaid(
    base: Mapping[str, Any], written: Mapping[str, Any], mistakes: list[str]
) -> dict[str, Any]:
    """The `figures`, `events`, `cards` and `tactics`. What is badly shaped is passed on."""
    cards, counts = _without_counts(written.get("cards", {}), mistakes)
    shipped_cards, shipped_tactics = defaults.event_cards(), defaults.tactics()
    cards = _own(base.get("cards", {}), cards, shipped_cards, "cards", mistakes)
    tactics = written.get("tactics", {})
    tactics = _own(base.get("tactics", {}), tactics, shipped_tactics, "tactics", mistakes)
    own_cards = cards if isinstance(cards, dict) else {}
    if isinstance(tactics, dict):
        for name in {**shipped_cards, **own_cards}.keys() & {**shipped_tactics, **tactics}:
            key = subkey("tactics" if name in tactics else "cards", name)
            mistakes.append(f"{key}: a card and a tactic cannot share a key.")
    events = written.get("events", {})
    if isinstance(events, dict):
        for name in counts.keys() & events.keys():
            mistakes.append(f"{subkey('events', name)}: the card has a count too; keep one.")
        new = {name: 1 for name in own_cards if name not in base.get("cards", {})}
        known = {**shipped_cards, **own_cards}
        tables = [name for name, count in events.items() if isinstance(count, dict)][:100]
        mistakes += [
            f"{subkey('events', name)}: this takes a number; write a card under [cards.KEY]."
            for name in tables
        ]
        events = {name: count for name, count in events.items() if name not in tables}
        mistakes += _strays(events, known, "events", "event card")
        events = {**new, **base["events"], **counts, **events}
        events = {name: count for name, count in events.items() if name in known}
    figures = _figures(base["figures"], written.get("figures", {}), mistakes)
    return {"figures": figures, "events": events, "cards": cards, "tactics": tactics}


def merged(old: object, new: object) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return {**old, **{key: merged(old.get(key), item) for key, item in new.items()}}
    return new


def _without_counts(cards: object, mistakes: list[str]) -> tuple[object, dict[str, int]]:
    if not isinstance(cards, dict):
        return cards, {}
    rest, counts = dict(cards), {}
    for name, card in cards.items():
        if not isinstance(card, dict):
            continue
        place = subkey("cards", name)
        strays = [key for key in card if key not in _CARD_KEYS][:100]
        mistakes += _strays(dict.fromkeys(strays), dict.fromkeys(_CARD_KEYS), place, "key")
        rest[name] = {key: item for key, item in card.items() if key not in ("count", *strays)}
        if "count" not in card:
            continue
        if wrong := misfits(card["count"], int, f"{place}.count"):
            mistakes += wrong
        else:
            counts[name] = card["count"]
    return rest, counts


def _own(
    base: dict[str, Any], changes: object, shipped: Mapping[str, Any], key: str, mistakes: list[str]
) -> object:
    """The cards or tactics that a mission adds or changes."""
    if not isinstance(changes, dict):
        return changes
    own = dict(base)
    for name, change in list(changes.items())[: MOST_CARDS + 1]:
        if name in shipped or _is_key(key, name, mistakes):
            own[name] = merged(base.get(name) or to_builtins(shipped.get(name)), change)
    return own


def _figures(base: dict[str, Any], changes: object, mistakes: list[str]) -> object:
    if not isinstance(changes, dict):
        return changes
    figures = {name: merged(old, changes.get(name, old)) for name, old in base.items()}
    for name in [name for name in changes if name not in base][: MOST_KINDS + 1]:
        key, change = subkey("figures", name), changes[name]
        if not isinstance(change, dict) or "name" not in change:
            mistakes.append(f"{key}: {unknown(name, 'figure', base)} A new kind needs a name.")
        elif (like := change.get("like", GUARDS[0])) not in GUARDS:
            mistakes.append(f"{key}.like: write one of {', '.join(GUARDS)}.")
        elif _is_key("figures", name, mistakes):
            figures[name] = merged(figures[like], {**change, "like": like})
    return figures


def _is_key(table: str, name: str, mistakes: list[str]) -> bool:
    if name in _RULES_WORDS:
        mistakes.append(f"{subkey(table, name)}: the rules use this word; choose another key.")
    elif not _KEY.fullmatch(name):
        mistakes.append(
            f"{subkey(table, name)}: a key is up to 30 of a to z, digits, - and _, "
            "starts with a letter, and is not an id such as r1."
        )
    else:
        return True
    return False


def _strays(names: Mapping[str, Any], known: Mapping[str, Any], key: str, what: str) -> list[str]:
    strays = [name for name in names if name not in known][:100]
    return [f"{subkey(key, name)}: {unknown(name, what, known)}" for name in strays]
