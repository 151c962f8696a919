"""Ids and secrets."""

import hashlib
import hmac
import secrets
from base64 import b32encode

_TABLE_ID = 12


def _letters(data: bytes, count: int) -> str:
    return b32encode(data).decode().lower()[:count]


def _derived(count: int, *parts: str) -> str:
    return _letters(hashlib.sha256("\n".join(parts).encode()).digest(), count)


def new_secret() -> str:
    return _letters(secrets.token_bytes(20), 32)


def player_id(token: str) -> str:
    """A player's public id is a hash of the token, and all that the server keeps of it."""
    return "p" + _derived(21, "player", token)


def table_id(*origin: str) -> str:
    """The id follows from what asked for the table, so asking twice finds the same one."""
    return _derived(_TABLE_ID, "table", *origin)


def is_table_id(text: str) -> bool:
    return len(text) == _TABLE_ID and text.isascii() and text.isalnum()


def new_code(table: str) -> str:
    """A code starts with its table's id, so no index of codes is needed."""
    return table + new_secret()[:20]


def table_of(code: str) -> str:
    return code[:_TABLE_ID]


def matches(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
