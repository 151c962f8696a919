"""The connections on this node that follow one table, and what each of them may see."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from quietus_core.game import Role, View
from quietus_protocol.patch import diff
from quietus_protocol.pushes import signal
from quietus_server.connections.peer import Packet, Peer
from quietus_server.logs import log
from quietus_server.table.draft import Caller
from quietus_server.table.info import TableInfo
from quietus_server.table.records import PLAY
from quietus_server.table.rules.members import REMOVED
from quietus_server.table.table import Table, Verdict

Roles = frozenset[Role]
_NO_ROLES: Roles = frozenset()


def roles_of(info: TableInfo, caller: Caller) -> Roles:
    return _NO_ROLES if caller.spectator else frozenset(info.held_by(caller.player))


class Viewer:
    __slots__ = ("by_code", "caller", "on_dismissed", "peer", "private", "roles")

    def __init__(
        self, peer: Peer, caller: Caller, by_code: bool, on_dismissed: Callable[[], None]
    ) -> None:
        self.peer = peer
        self.caller = caller
        self.by_code = by_code
        self.on_dismissed = on_dismissed
        self.roles = _NO_ROLES
        self.private = _NO_ROLES


class Audience:
    def __init__(self) -> None:
        self.viewers: dict[Viewer, Peer] = {}
        self._private_views: dict[Roles, View] = {}

    def add(self, viewer: Viewer, table: Table) -> View:
        """Returns the view that the viewer's patches will start from."""
        viewer.roles = roles_of(table.info, viewer.caller)
        viewer.private = table.private(viewer.roles)
        view = self._private_views.get(viewer.private) or table.view(viewer.private)
        if viewer.private:
            self._private_views[viewer.private] = view
        self.viewers[viewer] = viewer.peer
        return view

    def tell(self, message: Mapping[str, Any], but: Viewer | None = None) -> None:
        peers: Collection[Peer] = self.viewers.values()
        if but is not None:
            peers = [peer for peer in peers if peer is not but.peer]
        if peers:
            next(iter(peers)).outbox.post(peers, Packet(message))

    def publish(self, table: Table, verdict: Verdict, info: TableInfo, view: View) -> None:
        """Fan out a committed record. `info` and `view` are the table's from before it."""
        record, made = verdict.record, verdict.private_views
        if record.info is None and not record.audiences and not self._private_views:
            self.tell(record.update(info.id, _NO_ROLES))
            return
        old_views, self._private_views = self._private_views, {}
        if record.kind not in PLAY:
            made = {roles: old["game"] for roles, old in old_views.items() if "game" in old}
        audiences = _NO_ROLES.union(*record.audiences.values())
        diffs = verdict.diffs or {}
        packets: dict[tuple[Roles, Roles, Roles], Packet] = {}
        for viewer in list(self.viewers):
            was = viewer.private
            if record.info is not None:
                viewer.roles = roles_of(table.info, viewer.caller)
                viewer.private = table.private(viewer.roles)
            key = (was, viewer.private, viewer.roles & audiences)
            if key not in packets:
                patch = None
                if was or viewer.private:
                    new = self._view(table, viewer.private, made.get(viewer.private))
                    patch = diff(old_views.get(was, view), new, diffs)
                packets[key] = Packet(record.update(info.id, viewer.roles, patch))
            viewer.peer.outbox.post((viewer.peer,), packets[key])
        if record.info is not None:
            self._review_access(info, table.info)

    def start_afresh(self, table: Table, info: TableInfo, snapshot: Callable[[View], Any]) -> None:
        """In place of `publish`, after a record that makes viewers' logs untrue."""
        self._review_access(info, table.info)
        self._private_views = {}
        for viewer in list(self.viewers):
            viewer.peer.send(snapshot(self.add(viewer, table)))

    def dismiss(self, viewer: Viewer, table: str, why: str) -> None:
        viewer.peer.send(signal(table, "dismissed", message=why))
        viewer.on_dismissed()

    def _view(self, table: Table, private: Roles, game_view: View | None) -> View:
        if not private:
            return table.state.view
        if private not in self._private_views:
            try:
                self._private_views[private] = table.view(private, game_view)
            except Exception:
                # The record is already stored, so its update must go out whatever the game does.
                log.exception("private view failed", table=table.info.id)
                self._private_views[private] = table.state.view
        return self._private_views[private]

    def _review_access(self, old: TableInfo, new: TableInfo) -> None:
        for viewer in list(self.viewers):
            if viewer.caller.spectator:
                if viewer.caller.player in new.removed and viewer.caller.player not in old.removed:
                    self.dismiss(viewer, new.id, REMOVED)
                elif new.watch != old.watch:
                    self.dismiss(viewer, new.id, "The host has renewed the watch link.")
                elif not viewer.by_code and old.settings.public and not new.settings.public:
                    self.dismiss(viewer, new.id, "The host has made the table private.")
            elif viewer.caller.player not in new.players:
                self.dismiss(viewer, new.id, "You are no longer a player at this table.")
            elif (new.invite, new.watch) != (old.invite, old.watch):
                viewer.peer.send(signal(new.id, "links", invite=new.invite, watch=new.watch))
