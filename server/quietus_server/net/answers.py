"""Answers to reads, kept as bytes, so that each is worked out once for a position and audience."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

import msgspec
from msgspec import Raw

from quietus_protocol.codecs import MSGPACK, Codec
from quietus_server.watchdog import Runner

_BYTES = 16 * 1024 * 1024
_BYTES_FOR_A_KEY = 400


class Answers:
    """The oldest give way. A key must name all that its answer depends on."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._kept: OrderedDict[tuple[Hashable, Codec], bytes] = OrderedDict()
        self._size = 0

    async def get(self, table: str, key: Hashable, codec: Codec, work: Callable[[], Any]) -> Raw:
        if (kept := self._kept.get((key, codec))) is not None:
            return Raw(kept)

        def encoded() -> tuple[bytes, bytes]:
            # Another viewer's turn may have come first, or with the other codec.
            packed = self._kept.get((key, MSGPACK))
            answer = msgspec.msgpack.decode(packed) if packed else work()
            packed = packed or MSGPACK.encode(answer)
            return packed, packed if codec is MSGPACK else codec.encode(answer)

        packed, wanted = await self._runner.read(encoded, table)
        self._keep((key, MSGPACK), packed)
        self._keep((key, codec), wanted)
        return Raw(wanted)

    def _keep(self, key: tuple[Hashable, Codec], answer: bytes) -> None:
        if key not in self._kept:
            self._kept[key] = answer
            self._size += len(answer) + _BYTES_FOR_A_KEY
        while self._size > _BYTES:
            self._size -= len(self._kept.popitem(last=False)[1]) + _BYTES_FOR_A_KEY
