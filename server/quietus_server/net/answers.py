"""Answers to reads, kept as bytes, so that each is worked out once for a position and audience."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

import msgspec
from msgspec import Raw

from quietus_protocol.codecs import JSON, MSGPACK, Codec
from quietus_server.watchdog import Runner

_BYTES = 16 * 1024 * 1024
_BYTES_FOR_A_KEY = 600

Key = tuple[str, *tuple[Hashable, ...]]
"""The kind of question, and then all that its answer depends on."""

_DECODERS: dict[Codec, Callable[[bytes], Any]] = {
    MSGPACK: msgspec.msgpack.decode,
    JSON: msgspec.json.decode,
}


class Answers:
    """The oldest give way."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._kept: OrderedDict[Key, dict[Codec, bytes]] = OrderedDict()
        self._size = 0

    async def get(self, table: str, key: Key, codec: Codec, work: Callable[[], Any]) -> Raw:
        if (known := self._kept.get(key)) and codec in known:
            return Raw(known[codec])

        def encoded() -> bytes:
            # Another viewer's turn may have come first, or with the other codec.
            for other, answer in [*self._kept.get(key, {}).items()]:
                return answer if other is codec else codec.encode(_DECODERS[other](answer))
            return codec.encode(work())

        answer = await self._runner.read(encoded, table, key[0])
        if codec not in (known := self._kept.setdefault(key, {})):
            known[codec] = answer
            self._size += len(answer) + _BYTES_FOR_A_KEY
        while self._size > _BYTES:
            for old in self._kept.popitem(last=False)[1].values():
                self._size -= len(old) + _BYTES_FOR_A_KEY
        return Raw(answer)
