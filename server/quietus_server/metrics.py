"""What a server counts, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"quietus_{name}", meaning, registry=registry)

        def latency(name: str, meaning: str) -> Histogram:
            return Histogram(f"quietus_{name}", meaning, buckets=_SECONDS, registry=registry)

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
