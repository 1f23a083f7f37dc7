"""Counts that workers keep for `/metrics`, in the cache, which every process of the site shares."""

from collections.abc import Iterable
from typing import cast

from django.core.cache import cache
from prometheus_client.core import CounterMetricFamily

from fiweb.cache import SharedCache

KEPT_SECONDS = 365 * 24 * 60 * 60  # Prometheus takes a count that starts again for a restart
THOUSANDTHS = 1000  # the cache counts in whole numbers


class Tally:
    """A counter with one label. It is scraped if its module is imported as Django starts."""

    def __init__(self, name: str, meaning: str, label: str, values: Iterable[str]) -> None:
        self._name, self._meaning, self._label = name, meaning, label
        self._keys = {str(value): f"tally:{name}:{value}" for value in values}
        _tallies.append(self)

    def add(self, value: str, amount: float = 1) -> None:
        cast(SharedCache, cache).count(self._keys[value], round(amount * THOUSANDTHS), KEPT_SECONDS)

    def read(self) -> dict[str, float]:
        found = cache.get_many(self._keys.values())
        return {value: found.get(key, 0) / THOUSANDTHS for value, key in self._keys.items()}

    def as_metric(self) -> CounterMetricFamily:
        metric = CounterMetricFamily(self._name, self._meaning, labels=[self._label])
        for value, total in self.read().items():
            metric.add_metric([value], total)
        return metric


_tallies: list[Tally] = []


def read_all() -> list[CounterMetricFamily]:
    return [tally.as_metric() for tally in _tallies]
