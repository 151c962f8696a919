"""What a server counts, for Prometheus."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, float("inf"))


class Latency(Collector):
    """A histogram for the event loop alone. The library's takes two locks for each observation."""

    def __init__(self, name: str, meaning: str) -> None:
        self._name, self._meaning = name, meaning
        self._counts, self._sum = [0] * len(_SECONDS), 0.0

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        buckets = [*zip(map(floatToGoString, _SECONDS), accumulate(self._counts), strict=True)]
        yield HistogramMetricFamily(self._name, self._meaning, buckets, self._sum)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"quietus_{name}", meaning, registry=registry)

        def latency(name: str, meaning: str) -> Latency:
            registry.register(histogram := Latency(f"quietus_{name}", meaning))
            return histogram

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"quietus_{name}", meaning, labels, registry=registry)

        self.connections = gauge("connections", "Open WebSocket connections")
        self.tables = gauge("tables", "Tables in memory")
        self.bot_queue = gauge("bot_queue", "Bot moves and hints being worked out, or waiting")
        self.tasks = gauge("tasks", "Tasks on the event loop")
        self.command_seconds = latency("command_seconds", "From an accepted `act` to its update")
        self.commit_seconds = latency("commit_seconds", "From an append to its being durable")
        self.drops = counter("drops", "Connections dropped or turned away", "reason")
        self.errors = counter("errors", "Error replies", "code")
        self.damaged = counter("damaged_tables", "Times that a stored table could not be read")
