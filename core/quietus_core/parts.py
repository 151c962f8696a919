"""Keeps the parts of a game's views and dumps from one position to the next.

A part that is the same object as before is not built again, and costs the server nothing to diff.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec.msgpack import encode

T = TypeVar("T")

_MOST_KEPT = 1024


def same(one: object, other: object) -> bool:
    """Unlike `==`, it tells 1 from True, and minds the order of a map's keys."""
    return one is other or (one == other and encode(one) == encode(other))


class Parts(dict[Hashable, tuple[Any, Any]]):
    """The last result under each key, and what it was made from. One table's states share it."""

    def made(self, key: Hashable, inputs: object, make: Callable[..., T], *args: Any) -> T:
        """`make(*args)`, or the last result under this key if that came from equal `inputs`.

        They must hold all that `make` reads and that a move can change, and be changed no more.
        """
        last = self.get(key)
        if last is None or (last[0] is not inputs and last[0] != inputs):
            if len(self) >= _MOST_KEPT:
                self.clear()
            last = self[key] = inputs, make(*args)
        part: T = last[1]
        return part

    def shared(self, key: Hashable, whole: dict[str, Any]) -> dict[str, Any]:
        """The same map, which takes each value that it can from the last one under this key."""
        _, last = self.get(key, (None, {}))
        if not same(last, whole):
            last = {
                name: old if same(old := last.get(name), new) else new
                for name, new in whole.items()
            }
            self[key] = None, last
        part: dict[str, Any] = last
        return part
