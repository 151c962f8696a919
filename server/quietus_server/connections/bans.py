"""Who is kept out of the server, and the connections that a new ban ends."""

import re
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from weakref import WeakKeyDictionary

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode

from quietus_protocol.errors import RequestError
from quietus_server.journal.interface import Unavailable
from quietus_server.logs import log
from quietus_server.node import Node

Network = IPv4Network | IPv6Network

_BANNED = "The operator has banned you from this server."


def is_player_id(text: str) -> bool:
    return re.fullmatch("p[a-z2-7]{21}", text) is not None


def network_of(text: str) -> Network:
    """An address or network as `Admission` tells clients apart. Raises ValueError."""
    network = ip_network(text, strict=False)
    first = network.network_address
    if isinstance(first, IPv6Address) and first.ipv4_mapped:
        return IPv4Network((first.ipv4_mapped, network.prefixlen - 96))
    too_fine = network.version == 6 and network.prefixlen > 64
    return network.supernet(new_prefix=64) if too_fine else network


class Bans:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._known = False
        self._players: set[str] = set()
        self._networks: list[Network] = []
        self._admitted: WeakKeyDictionary[ServerConnection, tuple[str, str]] = WeakKeyDictionary()

    async def admit(self, socket: ServerConnection, player: str, address: str) -> None:
        """Raises `RequestError` for someone who is banned. A later ban closes the socket."""
        if not self._known:
            try:
                await self.reload()
            except Unavailable as error:
                # Without the store nobody can do anything, and its return brings the bans.
                log.debug("bans unknown", why=str(error))
        if self._keeps_out(player, address):
            raise RequestError("forbidden", _BANNED)
        self._admitted[socket] = player, address

    async def reload(self) -> None:
        players, networks = set(), []
        for ban in await self._node.journal.bans():
            try:
                if is_player_id(ban.who):
                    players.add(ban.who)
                else:
                    networks.append(network_of(ban.who))
            except ValueError:
                log.error("a ban is damaged, and keeps nobody out")
        changed = (players, networks) != (self._players, self._networks)
        self._players, self._networks, self._known = players, networks, True
        for socket, who in list(self._admitted.items()) if changed else ():
            if self._keeps_out(*who):
                del self._admitted[socket]
                self._node.spawn(socket.close(CloseCode.POLICY_VIOLATION, _BANNED))

    def _keeps_out(self, player: str, address: str) -> bool:
        if player in self._players:
            # A new token makes a new player, so the operator may need the address.
            log.info("banned player turned away", player=player, address=address)
        elif not any(address and network_of(address).overlaps(each) for each in self._networks):
            return False
        self._node.metrics.drops.labels("banned").inc()
        return True
