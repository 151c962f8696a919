"""Plain data of any shape as text, a key to a line. It is not yet safe to print."""

from collections.abc import Iterator, Mapping
from typing import Any


def outline(data: Mapping[str, Any]) -> list[str]:
    return [f"{key} {value}".rstrip() for key, value in outline_rows(data)]


def outline_rows(data: Mapping[Any, Any], indent: str = "") -> Iterator[tuple[str, str]]:
    """Each line's indented key, and its value. What holds maps gets a line for each."""
    for key, value in data.items():
        parts = dict(enumerate(value, 1)) if isinstance(value, list) else value
        if isinstance(parts, Mapping) and any(isinstance(item, Mapping) for item in parts.values()):
            yield f"{indent}{key}:", ""
            yield from outline_rows(parts, indent + "  ")
        else:
            yield f"{indent}{key}:", inline(value)


def inline(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {inline(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list):
        nested = any(isinstance(item, Mapping | list) for item in value)
        return ("; " if nested else ", ").join(map(inline, value)) or "none"
    return str(value)
