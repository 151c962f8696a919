"""The shipped cards as they were last compiled, which spares a process from building the grammar.

Each face is filed under a digest of its record, so a new or an edited card is compiled as ever.
`scripts/compile_cards.py` writes the file, and a test compares it with what the compiler makes.
"""

from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files

from msgspec import json

from quietus_core.champions.cards.face import Face
from quietus_core.champions.cards.records import Record

FILE = files("quietus_core.champions") / "content" / "compiled.json"


def digest(code: str, record: Record) -> str:
    return sha256(json.encode([code, record], order="sorted")).hexdigest()[:16]


def read() -> dict[str, Face]:
    return json.decode(FILE.read_bytes(), type=dict[str, Face])


def written(cards: Iterable[tuple[Record, Face]]) -> bytes:
    """With a line for each card."""
    lines = (json.encode({digest(face.code, record): face})[1:-1] for record, face in cards)
    return b"{\n" + b",\n".join(lines) + b"\n}\n"
