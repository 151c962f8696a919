"""Who may connect, and how much one address or connection may ask."""

from contextlib import AbstractAsyncContextManager
from ipaddress import IPv6Address, ip_address, ip_network

from websockets.datastructures import Headers

from quietus_protocol.errors import RequestError
from quietus_server.fair_queue import FairQueue
from quietus_server.node import Node

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_LONGEST_DELAY = 1
_CPU_BURST_SECONDS = 1
_DEAR_SECONDS = 0.002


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

    def overdraw(self, now: float, tokens: float) -> float:
        """Returns the seconds until the bucket is out of debt."""
        self._tokens = max(self._level(now) - tokens, -self._rate * _LONGEST_DELAY)
        self._time = now
        return -self._tokens / self._rate

    def is_full(self, now: float) -> bool:
        return self._level(now) >= self._burst

    def _level(self, now: float) -> float:
        return min(self._burst, self._tokens + max(0, now - self._time) * self._rate)


class Admission:
    def __init__(self, node: Node) -> None:
        self._settings = node.settings
        self._clock = node.steady
        self._connections: dict[str, int] = {}
        self._handshakes: dict[str, int] = {}
        self._slow_work = FairQueue()
        self._new_tables: dict[str, Bucket] = {}
        self._cpu: dict[str, Bucket] = {}

    def address(self, remote: str, headers: Headers) -> str:
        """The client's address, which is the last one that no trusted proxy has."""
        hops = _listed(headers, "X-Forwarded-For")
        address = _unmapped(remote)
        while hops and self._is_proxy(address):
            try:
                address = _unmapped(_without_port(hops.pop()))
            except ValueError:
                break
        return _subscriber(address)

    def origin_allowed(self, remote: str, headers: Headers) -> bool:
        """Programs send no origin. A page must come from this server or a listed site."""
        hosts = headers.get_all("Host")
        if self._is_proxy(_unmapped(remote)):
            hosts = _listed(headers, "X-Forwarded-Host") or hosts
        for origin in headers.get_all("Origin"):
            scheme = origin.partition("://")[0]
            sites = (*self._settings.origins, *(f"{scheme}://{host}" for host in hosts))
            if _site(origin) not in map(_site, sites):
                return False
        return True

    def start_handshake(self, remote: str) -> bool:
        """Count in a socket that is no WebSocket yet, if there is room, until `end_handshake`.

        A trusted proxy speaks for many, and has limits of its own.
        """
        address = _unmapped(remote)
        limited = self._settings.rate_limits and not self._is_proxy(address)
        most = self._settings.limits.handshakes_per_address if limited else None
        return _count_in(self._handshakes, _subscriber(address), most)

    def end_handshake(self, remote: str) -> None:
        _count_out(self._handshakes, _subscriber(_unmapped(remote)))

    def enter(self, address: str) -> bool:
        """Count a connection in, if the address has room. `leave` counts it out."""
        most = self._settings.limits.connections_per_address
        return _count_in(self._connections, address, most if self._settings.rate_limits else None)

    def leave(self, address: str) -> None:
        _count_out(self._connections, address)

    def slow_work(self, address: str) -> AbstractAsyncContextManager[None]:
        """Hold this around work for a thread, so that no address can fill the threads' queue."""
        return self._slow_work.of(address)

    def request_bucket(self) -> Bucket | None:
        limits = self._settings.limits
        bucket = Bucket(limits.requests_per_second, limits.request_burst, self._clock())
        return bucket if self._settings.rate_limits else None

    def cpu_bucket(self) -> Bucket:
        return Bucket(self._settings.limits.cpu_percent / 100, _CPU_BURST_SECONDS, self._clock())

    def delay(self, own: Bucket, address: str, seconds: float) -> float:
        """How long a connection must rest, after a request that cost so much CPU.

        Cheap requests do not count against the address, which a whole club may share.
        """
        now = self._clock()
        delay = own.overdraw(now, seconds)
        if seconds < _DEAR_SECONDS:
            return delay
        rate = self._settings.limits.address_cpu_percent / 100
        shared = _bucket_of(self._cpu, address, rate, _CPU_BURST_SECONDS, now)
        return max(delay, shared.overdraw(now, seconds))

    def count_new_table(self, address: str) -> None:
        if not self._settings.rate_limits:
            return
        now, most = self._clock(), self._settings.limits.tables_per_minute
        bucket = _bucket_of(self._new_tables, address, most / 60, most, now)
        bucket.take(now, f"An address may open {most} tables a minute.")

    def _is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self._settings.proxies)


def _bucket_of(
    buckets: dict[str, Bucket], address: str, rate: float, burst: float, now: float
) -> Bucket:
    """A full bucket is as good as none, and is let go."""
    while buckets and buckets[oldest := next(iter(buckets))].is_full(now):
        del buckets[oldest]
    bucket = buckets[address] = buckets.pop(address, Bucket(rate, burst, now))
    return bucket


def _count_in(counts: dict[str, int], address: str, most: int | None) -> bool:
    count = counts.get(address, 0)
    if most is not None and count >= most:
        return False
    counts[address] = count + 1
    return True


def _count_out(counts: dict[str, int], address: str) -> None:
    counts[address] -= 1
    if not counts[address]:
        del counts[address]


def _listed(headers: Headers, name: str) -> list[str]:
    items = (item.strip() for line in headers.get_all(name) for item in line.split(","))
    return [item for item in items if item]


def _site(origin: str) -> str:
    origin = origin.lower().rstrip("/")
    return origin.removesuffix(_DEFAULT_PORTS.get(origin.partition("://")[0], ""))


def _without_port(hop: str) -> str:
    hop = hop.strip('"')
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    # Only an IPv4 address, bare or mapped, can be followed by a port without brackets.
    before, _, _ = hop.rpartition(":")
    return before if "." in before else hop


def _subscriber(address: str) -> str:
    """One subscriber commonly has a whole IPv6 /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def _unmapped(text: str) -> str:
    address = ip_address(text.partition("%")[0])
    return str(address.ipv4_mapped or address) if isinstance(address, IPv6Address) else str(address)
