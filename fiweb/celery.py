"""The Celery app, and the one way to queue a task."""

import logging
import os
from datetime import timedelta
from typing import Any

from celery import Celery
from celery.signals import setup_logging
from django.db import transaction
from kombu.exceptions import OperationalError
from kombu.transport import TRANSPORT_ALIASES

logger = logging.getLogger(__name__)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fiweb.settings")

TRANSPORT_ALIASES["embedded"] = "fiweb.serving.broker:Transport"

app = Celery("fiweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def keep_djangos_logging(**details: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


def enqueue(task: Any, *ids: str | int, delay: timedelta | None = None) -> None:
    """Queue `task` once the transaction commits. If the broker is down, a sweep queues it later."""

    def send() -> None:
        try:
            if delay:
                task.apply_async(ids, countdown=delay.total_seconds())
            else:
                task.delay(*ids)
        except OperationalError as error:
            logger.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send, robust=True)
