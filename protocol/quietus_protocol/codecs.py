"""The two encodings of a frame. The WebSocket subprotocol picks one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgpack
import msgspec

from quietus_protocol.errors import RequestError

_SAFE_INTEGER = 2**53
_ONLY_TEXT = frozenset({str})


@dataclass(frozen=True, eq=False, slots=True)
class Codec:
    subprotocol: str
    title: str
    binary: bool
    encode: Callable[[Any], bytes]
    _load: Callable[[Any], Any]

    def decode(self, frame: str | bytes) -> dict[str, Any]:
        """The map that a frame holds, or `RequestError`."""
        if isinstance(frame, bytes) != self.binary:
            kind = "binary" if self.binary else "text"
            raise _malformed(f"This connection speaks {self.title}, in {kind} frames.")
        try:
            message = self._load(frame)
        except (ValueError, TypeError, RecursionError, OverflowError, msgpack.UnpackException):
            raise _malformed(f"The frame is not valid {self.title}.") from None
        if type(message) is not dict:
            raise _malformed("A frame must be one map.")
        return message


JSON = Codec("quietus.v1.json", "JSON", False, msgspec.json.encode, msgspec.json.decode)
# `msgpack.packb` would give the same bytes, but sets up a large buffer for each call.
MSGPACK = Codec("quietus.v1.msgpack", "MessagePack", True, msgspec.msgpack.encode, msgpack.unpackb)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}


def check_plain(value: Any, levels: int) -> None:
    """Refuse what the other codec or a browser could not carry, and nesting past `levels`."""
    kind = type(value)
    if kind is dict or kind is list:
        if levels == 0:
            raise _malformed("The frame is nested too deeply.")
        if kind is dict and not _ONLY_TEXT.issuperset(map(type, value)):
            raise _malformed("The keys of a map must be strings.")
        for item in value.values() if kind is dict else value:
            if type(item) is not str:
                check_plain(item, levels - 1)
    elif kind is int:
        if abs(value) > _SAFE_INTEGER:
            raise _malformed("An integer is past 2^53; send it as a string.")
    elif kind is float:
        if not math.isfinite(value):
            raise _malformed("A number is not finite.")
    elif kind not in (str, bool, type(None)):
        raise _malformed("A frame may hold only maps, lists, strings, numbers and booleans.")


def _malformed(message: str) -> RequestError:
    return RequestError("bad_request", message)
