"""What a server sends unasked."""

from typing import Any, Literal, TypedDict


class Snapshot(TypedDict):
    type: Literal["snapshot"]
    table: str
    seq: int
    view: dict[str, Any]
    epoch: str
    heartbeat: float


class Update(TypedDict):
    type: Literal["update"]
    table: str
    seq: int
    events: list[dict[str, Any]]
    patch: dict[str, Any]


class Heartbeat(TypedDict):
    type: Literal["heartbeat"]
    table: str
    seq: int


def signal(table: str, kind: str, **fields: Any) -> dict[str, Any]:
    return {"type": "signal", "table": table, "kind": kind, **fields}
