"""Fills a node's template. In `{1:amount}`, the node's second part is worded as an amount."""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any, TypeAlias

Template: TypeAlias = str | Callable[..., str]
"""Words with places for a node's parts, or a function of the parts that returns such words."""

SORTS: dict[str, Callable[[Any], str]] = {}


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return SORTS[format_spec](value) if format_spec else str(value)


fill = _Filler().format


def sort(name: str, templates: Mapping[str, Template]) -> None:
    """Register how the nodes of one sort are worded."""

    def worded(node: Any) -> str:
        if not isinstance(node, list):
            return str(node)
        template = templates[node[0]]
        return fill(template if isinstance(template, str) else template(*node[1:]), *node[1:])

    SORTS[name] = worded


def each(name: str, joint: str, count: int, start: int = 0) -> str:
    """A template for several parts of one sort."""
    return joint.join(f"{{{at}:{name}}}" for at in range(start, start + count))


def listing(name: str, joint: str) -> Callable[[Any], str]:
    """The wording of a part that is a list of one sort."""
    return lambda items: joint.join(SORTS[name](item) for item in items)
