"""Sockets: the one that listens, and the bounds on each that it accepts."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv6Address
from typing import Any
from weakref import WeakSet

from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from quietus_server.connections.admission import Admission
from quietus_server.node import Node

_REQUEST_BYTES = 64 * 1024
_MANY_FILES = 2**20


def allow_many_files() -> None:
    """Raise the limit on open files, since each connection is one. Not for Windows."""
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS gives its hard limit as infinite, and refuses anything above a lower, hidden one.
    wanted = _MANY_FILES if most == resource.RLIM_INFINITY else most
    while now != resource.RLIM_INFINITY and wanted > now:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
        except (ValueError, OSError):
            wanted = wanted * 3 // 4
        else:
            return


def listening(host: str, port: int) -> dict[str, Any]:
    """The arguments with which asyncio listens there. On `::` it would leave IPv4 out."""
    host = host.strip("[]")
    with suppress(ValueError):
        if IPv6Address(host or "::").is_unspecified and socket.has_dualstack_ipv6():
            both = socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
            return {"sock": both}
    return {"host": host, "port": port}


def bounded_connection(
    node: Node, admission: Admission, known: WeakSet[ServerConnection]
) -> type[ServerConnection]:
    """Each adds itself to `known` at once, so that one which never sends a request can be ended."""
    unsent_limit, drops = node.settings.limits.unsent_bytes, node.metrics.drops

    class Connection(ServerConnection):
        _handshake_from: str | None = None
        _request_bytes = 0

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            known.add(self)
            if remote := self.remote_address:
                if admission.start_handshake(remote[0]):
                    self._handshake_from = remote[0]
                else:
                    self._drop("handshakes")

        def connection_lost(self, exc: Exception | None) -> None:
            self._end_handshake()
            super().connection_lost(exc)
            # The library leaves these cycles, which only a full pass of the collector would find.
            self.protocol.parser.close()
            vars(self.protocol).pop("select_subprotocol", None)
            if error := self.protocol.parser_exc:
                error.__traceback__ = None

        def data_received(self, data: bytes) -> None:
            if self.request is None:
                self._request_bytes += len(data)
                if self._request_bytes > _REQUEST_BYTES:
                    self._drop("request_size")
                    return
            super().data_received(data)

        def send_data(self) -> None:
            """All that the library writes by itself, such as pongs, comes through here."""
            if not self.protocol.writes:
                return
            before = self.transport.get_write_buffer_size()
            super().send_data()
            if self.protocol.state is State.OPEN:
                self._end_handshake()
                if self.transport.get_write_buffer_size() > max(before, unsent_limit):
                    self._drop("stalled")

        def _end_handshake(self) -> None:
            if self._handshake_from is not None:
                admission.end_handshake(self._handshake_from)
                self._handshake_from = None

        def _drop(self, reason: str) -> None:
            self.transport.abort()
            drops.labels(reason).inc()

    return Connection
