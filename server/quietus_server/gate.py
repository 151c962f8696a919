"""Who may connect, and how much one address or connection may ask."""

from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from quietus_protocol.errors import RequestError
from quietus_server.node import Node


class Bucket:
    """A token bucket."""

    __slots__ = ("_burst", "_rate", "_time", "_tokens")

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._time = burst, now

    def take(self, now: float, why: str) -> None:
        self._tokens, self._time = self._level(now), now
        if self._tokens < 1:
            wait = round((1 - self._tokens) / self._rate + 0.001, 3)
            raise RequestError("rate_limited", f"{why} Try again in {wait:.2g} s.", wait)
        self._tokens -= 1

    def is_full(self, now: float) -> bool:
        return self._level(now) >= self._burst

    def _level(self, now: float) -> float:
        return min(self._burst, self._tokens + max(0, now - self._time) * self._rate)


class Gate:
    def __init__(self, node: Node) -> None:
        self._settings = node.settings
        self._clock = node.clock
        self._connections: dict[str, int] = {}
        self._new_tables: dict[str, Bucket] = {}

    def address(self, remote: str, headers: Headers) -> str:
        """The client's address, which is the last one that no trusted proxy has."""
        hops = [hop for line in headers.get_all("X-Forwarded-For") for hop in line.split(",")]
        address = _unmapped(remote)
        while hops and self._is_proxy(address):
            try:
                address = _unmapped(hops.pop().strip())
            except ValueError:
                break
        # One subscriber commonly has a whole IPv6 /64.
        return str(ip_network((address, 64), strict=False)) if ":" in address else address

    def origin_allowed(self, remote: str, headers: Headers) -> bool:
        """Programs send no origin. A page must come from this server or a listed site."""
        hosts = headers.get_all("Host")
        if self._is_proxy(_unmapped(remote)):
            hosts = headers.get_all("X-Forwarded-Host") or hosts
        listed = {origin.rstrip("/").lower() for origin in self._settings.origins}
        try:
            return all(
                origin.lower() in listed or urlsplit(origin).netloc.lower() in map(str.lower, hosts)
                for origin in headers.get_all("Origin")
            )
        except ValueError:
            return False

    def enter(self, address: str) -> bool:
        """Count a connection in, if the address has room. `leave` counts it out."""
        count = self._connections.get(address, 0)
        if self._settings.rate_limits and count >= self._settings.limits.connections_per_address:
            return False
        self._connections[address] = count + 1
        return True

    def leave(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def request_bucket(self) -> Bucket | None:
        limits = self._settings.limits
        bucket = Bucket(limits.requests_per_second, limits.request_burst, self._clock())
        return bucket if self._settings.rate_limits else None

    def count_new_table(self, address: str) -> None:
        if not self._settings.rate_limits:
            return
        now, most = self._clock(), self._settings.limits.tables_per_minute
        buckets = self._new_tables
        while buckets and buckets[oldest := next(iter(buckets))].is_full(now):
            del buckets[oldest]
        bucket = buckets[address] = buckets.pop(address, Bucket(most / 60, most, now))
        bucket.take(now, f"An address may open {most} tables a minute.")

    def _is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self._settings.proxies)


def _unmapped(text: str) -> str:
    address = ip_address(text.partition("%")[0])
    return str(address.ipv4_mapped or address) if isinstance(address, IPv6Address) else str(address)
