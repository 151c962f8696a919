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
_STARRED = ("attack_text", "scheme_text", "boost_text")
_LONGEST_LINE = 500


def whole_text(record: Mapping[str, Any]) -> str:
    """The text, with the starred lines that older data keeps under keys of their own."""
    text = record.get("text")
    parts = [text if isinstance(text, str) else ""]
    for key in filter(lambda key: _is_starred_line(key, record.get(key)), _STARRED):
        labelled = key != "boost_text" or printed(record[key]).lower().startswith("boost")
        parts.append(record[key] if labelled else f"Boost: {record[key]}")
    return "\n".join(filter(None, parts))


def _is_starred_line(key: str, value: object) -> bool:
    return key in _STARRED and isinstance(value, str) and 0 < len(value) <= _LONGEST_LINE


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
        known = key in _KNOWN or _is_starred_line(key, value)
        if value and not known and _OF_THE_RULES.fullmatch(str(key)):
            shown = " ".join(printed(str(value)[:2000]).split())
            yield [f"{key[:40]} = {shown}", "the rules do not read this key"]
    if record.get("boost_star") and "boost" not in whole_text(record).lower():
        yield ["boost_star = true", "its text has no Boost ability"]
