"""Prometheus metrics. Several web processes keep theirs in shared files, so any can tell all."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector

from fiweb.monitoring.current_request import Visit
from fiweb.monitoring.queues import Backlog

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # the library reads this variable when it is imported
MOVE_VIEWS = {"play": "page", "api:moves": "api"}
BUCKETS = 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 10

_own = CollectorRegistry()
REQUESTS = Counter(
    "fiweb_requests", "Requests answered.", ["route", "method", "status"], registry=_own
)
REQUEST_SECONDS = Histogram(
    "fiweb_request_seconds", "Time until the answer.", ["route"], buckets=BUCKETS, registry=_own
)
MOVE_SECONDS = Histogram(
    "fiweb_move_seconds", "Time until a move's answer.", ["via"], buckets=BUCKETS, registry=_own
)
OPEN_STREAMS = Gauge(
    "fiweb_open_streams", "Live streams held.", multiprocess_mode="livesum", registry=_own
)


def share_among_children(folder: Path) -> None:
    os.environ[SHARED_FOLDER] = str(folder)


def forget_process(pid: int) -> None:
    """Its streams went with it. Its counts stay, since a counter must never fall."""
    mark_process_dead(pid)


def count(visit: Visit, status: int, seconds: float) -> None:
    route = visit.route
    REQUESTS.labels(route, visit.method, status).inc()
    REQUEST_SECONDS.labels(route).observe(seconds)
    if status < 400 and visit.method == "POST" and (match := visit.match):
        via = MOVE_VIEWS.get(match.view_name)
        if via:
            MOVE_SECONDS.labels(via).observe(seconds)


def exposition(
    parts: dict[str, bool], backlogs: dict[str, Backlog], counts: Sequence[Metric] = ()
) -> bytes:
    return generate_latest(_Scrape(parts, backlogs, counts))


class _Scrape(Collector):
    def __init__(
        self, parts: dict[str, bool], backlogs: dict[str, Backlog], counts: Sequence[Metric]
    ) -> None:
        self._parts = parts
        self._backlogs = backlogs
        self._counts = counts

    def collect(self) -> Iterator[Metric]:
        yield from (MultiProcessCollector(None) if SHARED_FOLDER in os.environ else _own).collect()
        up = GaugeMetricFamily("fiweb_up", "Whether a part of the site works.", labels=["part"])
        for part, is_up in self._parts.items():
            up.add_metric([part], is_up)
        length = GaugeMetricFamily("fiweb_queue_length", "Tasks that wait.", labels=["queue"])
        age = GaugeMetricFamily("fiweb_queue_age_seconds", "The longest wait.", labels=["queue"])
        for queue, backlog in self._backlogs.items():
            length.add_metric([queue], backlog.length)
            age.add_metric([queue], backlog.age)
        yield from (up, length, age, *self._counts)
