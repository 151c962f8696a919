"""Finds every key of a file that does not fit a struct, where msgspec stops at the first."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from msgspec import inspect

from quietus_core.assassins.notation import quoted

LONGEST_TEXT = 60
"""The limit of a text whose field sets none."""

_PLAIN_KEY = re.compile(r"[a-z0-9_-]{1,30}")
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def misfits(value: object, shape: inspect.Type, key: str) -> Iterator[str]:
    """A sentence for each part of `value` that `shape` does not allow."""
    match shape:
        case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
            yield f"{key}: this should be a table of keys, not {_described(value)}."
        case inspect.StructType() if isinstance(value, dict):
            yield from _struct_misfits(value, shape, key)
        case inspect.DictType() if isinstance(value, dict):
            if shape.max_length and len(value) > shape.max_length:
                yield f"{key}: it has {len(value)} keys; the limit is {shape.max_length}."
                return
            for name, item in value.items():
                yield from misfits(item, shape.value_type, subkey(key, name))
        case inspect.ListType():
            yield from _list_misfits(value, shape, key)
        case inspect.IntType():
            least, most = shape.ge or 0, shape.le or (shape.lt or 100) - 1
            if type(value) is not int or not least <= value <= most:
                wanted = f"a whole number from {least} to {most}"
                yield f"{key}: write {wanted}, not {_described(value)}."
        case inspect.LiteralType():
            if value not in shape.values:
                allowed = ", ".join(map(str, shape.values))
                yield f"{key}: write one of {allowed}, not {_described(value)}."
        case inspect.StrType():
            yield from _text_misfits(value, shape.max_length or LONGEST_TEXT, key)


def subkey(key: str, name: str) -> str:
    name = name if _PLAIN_KEY.fullmatch(name) else quoted(name)
    return f"{key}.{name}" if key else name


def unknown(name: str, what: str, known: Collection[str]) -> str:
    """Says that `name` is not among the `known`, and what may have been meant."""
    close = get_close_matches(name[:30], known, n=1)
    advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}."
    return f"there is no {what} {quoted(name)}; {advice}"


def _struct_misfits(value: dict[str, Any], shape: inspect.StructType, key: str) -> Iterator[str]:
    fields = {field.name: field for field in shape.fields}
    strays = [name for name in value if name not in fields]
    if len(strays) > 20:
        yield f"{key or 'file'}: {len(strays)} keys are unknown, starting with {quoted(strays[0])}."
    else:
        yield from (f"{subkey(key, name)}: {unknown(name, 'key', fields)}" for name in strays)
    for name, field in fields.items():
        if name in value:
            yield from misfits(value[name], field.type, subkey(key, name))
        elif field.required:
            yield f"{subkey(key, name)}: this key is missing."


def _list_misfits(value: object, shape: inspect.ListType, key: str) -> Iterator[str]:
    if not isinstance(value, list):
        yield f"{key}: this should be a list in [brackets], not {_described(value)}."
    elif shape.max_length and len(value) > shape.max_length:
        yield f"{key}: it has {len(value)} items; the limit is {shape.max_length}."
    else:
        for number, item in enumerate(value, 1):
            yield from misfits(item, shape.item_type, f"{key}[{number}]")


def _text_misfits(value: object, longest: int, key: str) -> Iterator[str]:
    if not isinstance(value, str):
        yield f"{key}: this should be text in quotes, not {_described(value)}."
    elif len(value) > longest:
        yield f"{key}: it has {len(value)} characters; the limit is {longest}."
    elif controls := [mark for mark in set(value) - {"\n"} if _is_control(mark)]:
        yield f"{key}: it holds a control character (U+{ord(min(controls)):04X})."


def _is_control(mark: str) -> bool:
    return unicodedata.category(mark) in ("Cc", "Cs") or mark in _DIRECTION_CONTROLS


def _described(value: object) -> str:
    match value:
        case str():
            return quoted(value)
        case bool() | int() | float():
            return str(value).lower()
        case list():
            return "a list"
        case dict():
            return "a table"
    return "nothing" if value is None else f"a {type(value).__name__}"
