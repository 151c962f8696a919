"""Finds every key of a file that does not fit a struct, where msgspec stops at the first."""

import math
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from msgspec import ValidationError, convert, inspect

from quietus_core.files.mistakes import Mistakes, quoted, subkey, unknown

T = TypeVar("T")

LONGEST_TEXT = 60
"""The limit of a text whose field sets none."""

_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


_TOML_TYPES: dict[type, type | tuple[type, ...]] = {
    inspect.StructType: dict,
    inspect.DictType: dict,
    inspect.ListType: list,
    inspect.StrType: str,
    inspect.BoolType: bool,
    inspect.IntType: int,
    inspect.FloatType: (int, float),
    inspect.LiteralType: (str, int),
}
_shape_of = cache(inspect.type_info)


def checked(value: object, kind: type[T], key: str = "") -> T:
    """The value as that type, or `Mistakes` with all of its `misfits`."""
    if mistakes := misfits(value, kind, key):
        raise Mistakes(mistakes)
    try:
        return convert(value, kind)
    except ValidationError as error:
        raise Mistakes([f"{key or 'file'}: {error}."]) from None


def fitted(value: object, kind: type[T]) -> T | None:
    """The value as that type if it can be one, so that it is judged whatever else is wrong."""
    with suppress(ValidationError):
        return convert(value, kind)
    return None


def misfits(value: object, kind: type, key: str = "") -> list[str]:
    """A sentence for each part of the value at `key` that the type does not allow.

    Unless `msgspec.Meta` says otherwise, a whole number is from 0 to 99 and a text is short.
    """
    return list(_misfits(value, _shape_of(kind), key))


def _misfits(value: object, shape: inspect.Type, key: str) -> Iterator[str]:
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
                yield from _misfits(item, shape.value_type, subkey(key, name))
        case inspect.ListType():
            yield from _list_misfits(value, shape, key)
        case inspect.IntType():
            least = shape.ge or 0
            most = (shape.lt or 100) - 1 if shape.le is None else shape.le
            if type(value) is not int or not least <= value <= most:
                wanted = f"a whole number from {least} to {most}"
                yield f"{key}: write {wanted}, not {_described(value)}."
        case inspect.FloatType():
            if type(value) is not int and not (type(value) is float and math.isfinite(value)):
                yield f"{key}: write a number, not {_described(value)}."
        case inspect.BoolType() if not isinstance(value, bool):
            yield f"{key}: write true or false, without quotes."
        case inspect.UnionType():
            alike = (
                one for one in shape.types if isinstance(value, _TOML_TYPES.get(type(one), ()))
            )
            yield from _misfits(value, next(alike, shape.types[0]), key)
        case inspect.LiteralType():
            if value not in shape.values:
                allowed = ", ".join(map(str, shape.values))
                yield f"{key}: write one of {allowed}, not {_described(value)}."
        case inspect.StrType():
            yield from _text_misfits(value, shape.max_length or LONGEST_TEXT, key)


def _struct_misfits(value: dict[str, Any], shape: inspect.StructType, key: str) -> Iterator[str]:
    fields = {field.encode_name: field for field in shape.fields}
    strays = [name for name in value if name not in fields]
    if len(strays) > 20:
        yield f"{key or 'file'}: {len(strays)} keys are unknown, starting with {quoted(strays[0])}."
    else:
        yield from (f"{subkey(key, name)}: {unknown(name, 'key', fields)}" for name in strays)
    for name, field in fields.items():
        if name in value:
            yield from _misfits(value[name], field.type, subkey(key, name))
        elif field.required:
            yield f"{subkey(key, name)}: this key is missing."


def _list_misfits(value: object, shape: inspect.ListType, key: str) -> Iterator[str]:
    if not isinstance(value, list):
        yield f"{key}: this should be a list in [brackets], not {_described(value)}."
    elif shape.max_length and len(value) > shape.max_length:
        yield f"{key}: it has {len(value)} items; the limit is {shape.max_length}."
    else:
        for number, item in enumerate(value, 1):
            yield from _misfits(item, shape.item_type, f"{key}[{number}]")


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
