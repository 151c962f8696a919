"""JSON Merge Patch (RFC 7386) between maps that hold no null.

No function here changes its arguments, and results share what they can with them.
"""

from typing import Any

from msgspec.msgpack import encode

_ABSENT: Any = object()

Diffs = dict[tuple[int, int], dict[str, Any]]


def diff(old: dict[str, Any], new: dict[str, Any], known: Diffs | None = None) -> dict[str, Any]:
    """The smallest patch that leads from `old` to `new`.

    Calls that share `known` compare each pair of inner maps once. The maps must outlive it.
    """
    patch: dict[str, Any] = {}
    added = 0
    for key, after in new.items():
        before = old.get(key, _ABSENT)
        if before is after:
            continue
        kind = type(after)
        if kind is not type(before):
            patch[key] = after
            added += before is _ABSENT
        elif kind is dict:
            if known is None or (inner := known.get(pair := (id(before), id(after)))) is None:
                # `==` holds 1 and True to be equal, and their encodings do not.
                differs = before != after or encode(before) != encode(after)
                inner = diff(before, after, known) if differs else {}
                if known is not None:
                    known[pair] = inner
            if inner:
                patch[key] = inner
        elif before != after or (kind is list and not _same(before, after)):
            patch[key] = after
    if len(old) + added != len(new):
        patch.update((key, None) for key in old if key not in new)
    return patch


def _same(a: list[Any], b: list[Any]) -> bool:
    return encode(a) == encode(b) or encode(a, order="sorted") == encode(b, order="sorted")


def merge(target: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """`target` with the patch applied."""
    merged = dict(target)
    for key, change in patch.items():
        if change is None:
            merged.pop(key, None)
        elif type(change) is dict:
            inner = merged.get(key)
            merged[key] = merge(inner if type(inner) is dict else {}, change)
        else:
            merged[key] = change
    return merged


def invert(old: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """The patch that leads from `merge(old, patch)` back to `old`."""
    inverse: dict[str, Any] = {}
    for key, change in patch.items():
        before = old.get(key)
        nested = type(before) is dict and type(change) is dict
        inverse[key] = invert(old[key], change) if nested else before
    return inverse
