"""Keeps one table's view from the pushes. No I/O."""

from collections.abc import Callable
from typing import Any

from quietus_client.sdk.notices import Notice, Signal, Snapshot, Update
from quietus_core.game import View
from quietus_protocol.patch import merge


class Follower:
    def __init__(self, notify: Callable[[Notice], None]) -> None:
        self._notify = notify
        self.table = ""
        self.view: View = {}
        self.seq = 0
        self.epoch = ""
        self.heartbeat: float | None = None
        self.behind = False
        """Whether the server is known to be ahead, so that we must join again."""
        self.access = ""
        """Empty unless the table is being followed."""
        self.dismissal = ""
        self.invite = self.watch = ""
        self.online: frozenset[str] = frozenset()
        self.spectators = 0

    def joined(self, reply: dict[str, Any]) -> None:
        self.access, self.dismissal = reply["access"], ""
        self.invite, self.watch = reply.get("invite", ""), reply["watch"]
        self.behind = reply["seq"] > self.seq or reply["table"] != self.table
        if reply["table"] != self.table:
            self.table, self.seq = reply["table"], 0

    def rejoining(self) -> dict[str, Any]:
        """The request that carries on from where we are. A player needs no code."""
        way_in = {"code": self.watch} if self.access == "spectator" else {"table": self.table}
        return {"type": "join", "since": self.seq, "epoch": self.epoch, **way_in}

    def heard_of(self, seq: int) -> None:
        if self.access and seq > self.seq:
            self.behind = True

    def dismiss(self, why: str) -> None:
        self.access, self.dismissal, self.heartbeat, self.behind = "", why, None, False
        self._notify(Signal("dismissed", {"message": why}))

    def take(self, push: dict[str, Any]) -> None:
        kind = push.get("type")
        if kind == "snapshot":
            known = push["table"] == self.view.get("table", {}).get("id")
            revised = known and (push["epoch"] != self.epoch or push["seq"] < self.seq)
            self.table, self.seq, self.view = push["table"], push["seq"], push["view"]
            self.epoch, self.heartbeat = push["epoch"], push["heartbeat"]
            self._notify(Snapshot(self.seq, self.view, revised))
        elif push.get("table") != self.table:
            return
        elif kind == "update" and push["seq"] == self.seq + 1:
            before, self.view, self.seq = self.view, merge(self.view, push["patch"]), push["seq"]
            self._notify(Update(self.seq, push["events"], before, self.view))
        elif kind in ("update", "heartbeat"):
            self.heard_of(push["seq"])
        elif kind == "signal":
            self._signal(push)

    def _signal(self, push: dict[str, Any]) -> None:
        match push["kind"]:
            case "dismissed":
                self.dismiss(push["message"])
                return
            case "presence":
                self.online, self.spectators = frozenset(push["online"]), push["spectators"]
            case "links":
                self.invite, self.watch = push["invite"], push["watch"]
        self._notify(Signal(push["kind"], push))
