"""A cache of bounded size, for values that their maker works out from more than their key."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import TypeVar

Value = TypeVar("Value")


class Memo(OrderedDict[Hashable, Value]):
    """The oldest give way. Nothing is kept under the key None, and no value may be changed."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def keep(self, key: Hashable, value: Value) -> Value:
        if key is not None:
            while len(self) >= self._most:
                self.popitem(last=False)
            self[key] = value
        return value
