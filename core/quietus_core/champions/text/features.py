"""What a record says apart from its text, and which of that the rules would ignore."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from quietus_core.champions.cards.face import ENCOUNTER_TYPES, PLAYER_TYPES
from quietus_core.champions.text.lines import printed
from quietus_core.champions.text.words import ICONS

_OF_THE_RULES = re.compile(r"(?:scheme|resource)_\w+|\w+_(?:per_\w+|text|cost|threat|icons?)")
_KNOWN = {f"scheme_{icon}" for icon in ("acceleration", "crisis", "hazard", "amplify", "star")}
_KNOWN |= {f"resource_{icon}" for icon in ICONS} | {"attack_cost", "thwart_cost"}
_KNOWN |= {"health_per_hero", "cost_per_hero", "base_threat", "escalation_threat"}


def keywords(record: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords and amounts that a record gives by its keys."""
    found: dict[str, Any] = {"permanent": 1} if record.get("permanent") is True else {}
    if record.get("cost_per_hero") and isinstance(cost := record.get("cost"), int) and cost > 0:
        found["cost"] = ["per_player", cost]
    return found


def ignored(record: Mapping[str, Any]) -> Iterator[list[str]]:
    """Each feature that would make no difference to play, and why."""
    kind = record.get("type_code")
    if not isinstance(kind, str) or kind not in PLAYER_TYPES | ENCOUNTER_TYPES:
        yield [f"type_code = {str(kind)[:40]}", "the rules have no such type of card"]
    for key, value in record.items():
        if value and key not in _KNOWN and _OF_THE_RULES.fullmatch(str(key)):
            shown = " ".join(printed(str(value)[:2000]).split())
            yield [f"{key[:40]} = {shown}", "the rules do not read this key"]
    if record.get("boost_star") and "boost" not in str(record.get("text")).lower():
        yield ["boost_star = true", "its text has no Boost ability"]
