"""Remembers each player's latest requests, so that a repeat has no second effect.

A player's receipts are one byte string of fixed-size rows, because thousands of tables each keep
hundreds: a hash of the request's id, a digest of its content, and the `seq` that it made.
"""

from hashlib import blake2b

import msgspec

from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Again, Create, Fork, Request

_KEPT = 256
_KEY, _DIGEST, _SEQ = 8, 4, 4
_ROW = _KEY + _DIGEST + _SEQ
_KEYED = {Create, Again, Fork}

_encode = msgspec.msgpack.Encoder(order="sorted").encode


def digest(request: Request) -> bytes:
    """Stands for a request's content. Neither its table nor the club's key is part of that."""
    content = msgspec.structs.replace(request, id="", table=None)
    if type(content) in _KEYED:
        content = msgspec.structs.replace(content, key=None)
    return blake2b(_encode(content), digest_size=_DIGEST).digest()


def check_same(request: Request, original: bytes) -> None:
    if digest(request) != original:
        raise RequestError("bad_request", "That id was already used for a different request.")


def keep(rows: bytearray, request_id: str, content: bytes, seq: int) -> None:
    rows += _key(request_id) + content + seq.to_bytes(_SEQ)
    del rows[: -_KEPT * _ROW]


def find(rows: bytearray, request: Request) -> int | None:
    """The `seq` that this request made before. Raises if its id came with other content."""
    key = _key(request.id)
    at = rows.find(key)
    while at > 0 and at % _ROW:
        at = rows.find(key, at + 1)
    if at < 0:
        return None
    check_same(request, bytes(rows[at + _KEY : at + _KEY + _DIGEST]))
    return int.from_bytes(rows[at + _KEY + _DIGEST : at + _ROW])


def _key(request_id: str) -> bytes:
    return blake2b(request_id.encode(), digest_size=_KEY).digest()
