"""What an operator can set."""

import math
import os
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from msgspec import Struct, structs


class Limits(Struct, frozen=True):
    frame_bytes: int = 256 * 1024
    nesting: int = 32
    name: int = 40
    chat: int = 500
    command: int = 500
    requests_per_second: int = 50
    request_burst: int = 200
    connections_per_address: int = 200
    handshakes_per_address: int = 400
    tables_per_minute: int = 30
    hello_seconds: int = 10
    unsent_bytes: int = 1024 * 1024
    moves: int = 50_000
    chat_lines: int = 10_000
    joins: int = 1_000
    other_changes: int = 10_000
    content_bytes: int = 4 * 1024 * 1024
    option_bytes: int = 16 * 1024 * 1024
    players: int = 64
    cpu_percent: int = 10
    address_cpu_percent: int = 50
    rules_seconds: int = 5
    bot_seconds: int = 30
    bot_queue: int = 256

    @classmethod
    def parse(cls, assignments: Iterable[str]) -> "Limits":
        """The defaults, changed by each `NAME=VALUE`. Raises ValueError."""
        limits = cls()
        for assignment in assignments:
            name, _, value = assignment.partition("=")
            if name not in cls.__struct_fields__:
                known = ", ".join(cls.__struct_fields__)
                raise ValueError(f"There is no limit called {name!r}. The limits are: {known}.")
            if not value.isdecimal() or int(value) < 1:
                raise ValueError(f"The limit {name} needs a whole number from 1 up: {name}=100.")
            limits = structs.replace(limits, **{name: int(value)})
        return limits


class Settings(Struct, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    port: int = 8470
    limits: Limits = Limits()
    rate_limits: bool = True
    static: Path | None = None
    """The browser client's folder."""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may connect."""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """Who is believed about a client's address."""
    key: str = ""
    """The club's key, without which nobody may open a table. If empty, anyone may."""
    public_tables: bool = True
    tables_per_player: int | None = None
    """The most unfinished tables that one player may host."""
    bot_workers: int = max(1, (os.cpu_count() or 2) // 2)
    expire_finished: float | None = None
    """Seconds after its last record that a finished table is deleted."""
    expire_abandoned: float | None = None
    heartbeat: float = 10
    idle_player_seconds: float = 300
    """Seconds without a move after which a player who is online counts as gone."""
    lease: float = 2
    """Seconds for which a node's claim on a table's timer or bots holds."""
    idle_seconds: float = 60
    idle_tables: int = 256

    def __post_init__(self) -> None:
        for age in (self.expire_finished, self.expire_abandoned):
            if age is not None and not 0 < age < math.inf:
                raise ValueError("An expiry is a time above 0. To keep tables, leave it out.")
