"""The Celery app, and the one way to queue a task."""

import os
from typing import Any

from celery import Celery
from django.db import transaction

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fiweb.settings")

app = Celery("fiweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def enqueue(task: Any, *ids: str | int) -> None:
    """Queue `task` once the transaction commits. If the broker is down, a sweep queues it later."""

    def send() -> None:
        task.delay(*ids)

    transaction.on_commit(send, robust=True)
