"""A bot's parameters, as in `planner,style=quiet,positions=50`. They go to its constructor."""

import inspect
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

import msgspec

from quietus_client.failure import Failure
from quietus_core.files import quoted, unknown

_NEXT = re.compile(r"\s*,\s*(?=[\w-]+\s*=)")
_WANTED = {int: "a whole number", float: "a number", bool: "true or false"}


def split_parameters(text: str) -> tuple[str, list[str]]:
    """What names the bot, and each `KEY=VALUE` after it."""
    name, *assignments = _NEXT.split(text.strip())
    return name, assignments


def arguments_for(maker: Callable[..., Any], name: str, assignments: list[str]) -> dict[str, Any]:
    """Each value as the type that its annotation or default shows, or `Failure`."""
    declared = _parameters(maker)
    named = {p.name: p for p in declared if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    takes_any = any(each.kind is each.VAR_KEYWORD for each in declared)
    arguments: dict[str, Any] = {}
    for assignment in assignments:
        key, _, value = (part.strip() for part in assignment.partition("="))
        if (key := key.replace("-", "_")) in arguments:
            raise Failure(f"The bot {name} is given {key} twice.")
        if key not in named and not takes_any:
            if not named:
                raise Failure(f"The bot {name} takes no parameters.")
            raise Failure(f"For the bot {name}, {unknown(key, 'parameter', named)}")
        kind = _kind(named.get(key))
        try:
            arguments[key] = _converted(value, kind)
        except (ValueError, TypeError, RecursionError, msgspec.ValidationError):
            why = f"{key} must be {_in_words(kind)}, not {quoted(value)}"
            raise Failure(f"For the bot {name}, {why}.") from None
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in arguments:
            raise Failure(f"The bot {name} needs a parameter: write {name},{key}=VALUE.")
    return arguments


def _parameters(maker: Callable[..., Any]) -> list[inspect.Parameter]:
    # An annotation may name what only a type checker imports, and a built-in has no signature.
    for evaluate in (True, False):
        with suppress(Exception):
            return list(inspect.signature(maker, eval_str=evaluate).parameters.values())
    return []


def _kind(parameter: inspect.Parameter | None) -> Any:
    if parameter is None:
        return Any
    if parameter.annotation is not parameter.empty and not isinstance(parameter.annotation, str):
        return parameter.annotation
    # A default of 1 does not rule out 0.5.
    by_default = {bool: bool, str: str, float: float, int: int | float}
    return by_default.get(type(parameter.default), Any)


def _converted(value: str, kind: Any) -> Any:
    if kind is not Any:
        with suppress(msgspec.ValidationError):
            return msgspec.convert(value, kind, strict=False, dec_hook=lambda cls, text: cls(text))
    if kind is float or float in get_args(kind):
        return float(value)
    try:
        parsed = json.loads(value.lower() if value.lower() in ("true", "false") else value)
    except ValueError:
        parsed = value
    return msgspec.convert(parsed, kind)


def _in_words(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return f"one of {', '.join(map(str, get_args(kind)))}"
    if kind == int | float:
        return _WANTED[float]
    return _WANTED.get(kind) or f"of the type {inspect.formatannotation(kind)}"
