"""A site whose processes are started one by one, as containers would be."""

import json
import subprocess
from contextlib import contextmanager

import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.servers import (
    FIWEB,
    PATIENCE_SECONDS,
    ROOT,
    Site,
    accepts_connections,
    free_port,
    wait_until,
)

METRICS_TOKEN = "only-for-prometheus"


class Parts(Site):
    def __init__(self, folder, **variables):
        super().__init__(folder, **{"FIWEB_METRICS_TOKEN": METRICS_TOKEN, **variables})
        self.port = free_port()

    @contextmanager
    def running(self, *arguments):
        with self._log_file.open("a") as log:
            command = [*FIWEB, *map(str, arguments)]
            process = subprocess.Popen(
                command, env=self.environment, cwd=ROOT, stdout=log, stderr=log
            )
        try:
            yield process
        finally:
            process.terminate()
            process.wait(PATIENCE_SECONDS)

    @contextmanager
    def web(self):
        with self.running("web", "--port", self.port) as process:
            wait_until(lambda: process.poll() or accepts_connections(self.port), "fiweb web")
            assert process.poll() is None, self.log
            yield process

    @property
    def records(self):
        """The log, every line of which must be JSON."""
        return [json.loads(line) for line in self.log.split("\n")[:-1]]

    def readiness(self):
        status, body = self.request("GET", "/ready", headers={"Host": "any.example"})
        return status, json.loads(body)

    def metric(self, name, **labels):
        """The sum of the samples that have those labels, or None if there are none."""
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        status, text = self.request("GET", "/metrics", headers=headers)
        assert status == 200, text
        values = [
            sample.value
            for family in text_string_to_metric_families(text.decode())
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        ]
        return sum(values) if values else None


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
