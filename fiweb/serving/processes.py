"""The site's processes. `fiweb serve` supervises them; a container runs one."""

import argparse
import os
import warnings
from datetime import timedelta

from django.conf import settings
from django.urls import get_resolver

from fiweb.serving import addresses
from fiweb.serving.supervisor import GRACE_SECONDS, end_with_supervisor
from fiweb.startup import collect_static_files, django_ready

SLOW_NICENESS = 10


def web(argv: list[str]) -> int:
    import uvicorn

    parser = argparse.ArgumentParser("fiweb web", description="Run the web server alone.")
    addresses.add_address_options(parser)
    options = parser.parse_args(argv)
    end_with_supervisor()
    if not os.environ.get("FIWEB_ALLOWED_HOSTS", "").strip():
        os.environ["FIWEB_ALLOWED_HOSTS"] = ",".join(addresses.own_names(options.host))
    with django_ready():
        collect_static_files()
        get_resolver().check()  # loads the views now, not during the first visit
    config = uvicorn.Config(
        "fiweb.asgi:application",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=GRACE_SECONDS - 1,
    )
    config.load()
    uvicorn.Server(config).run([addresses.listen(options.host, options.port)])
    return 0


def worker(argv: list[str]) -> int:
    from celery.apps.worker import install_worker_term_handler  # type: ignore[attr-defined]
    from celery.exceptions import SecurityWarning
    from celery.signals import worker_ready

    from fiweb.celery import app

    parser = argparse.ArgumentParser("fiweb worker", description="Run one queue's Celery worker.")
    parser.add_argument("queue", choices=["quick", "slow"])
    queue = parser.parse_args(argv).queue
    if queue == "slow" and hasattr(os, "nice"):
        os.nice(SLOW_NICENESS)
    end_with_supervisor()
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would load every view
    warnings.simplefilter("ignore", SecurityWarning)  # about root: messages are only ever JSON
    with django_ready():
        # The solo pool runs tasks in this process, so no grandchild can outlive it.
        celery_worker = app.Worker(
            hostname=f"{queue}-{os.getpid()}@{os.environ.get('HOSTNAME', 'localhost')}",
            queues=settings.WORKER_QUEUES[queue],
            pool_cls="solo",
            concurrency=1,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )

    @worker_ready.connect
    def stop_quietly(**details: object) -> None:
        install_worker_term_handler(celery_worker, verbose=False)

    celery_worker.start()
    return celery_worker.exitcode or 0


def scheduler(argv: list[str]) -> int:
    from celery.beat import Scheduler

    from fiweb.celery import app

    class CatchingUp(Scheduler):
        """Runs every periodic task at start-up, so it needs no file of what ran when."""

        def setup_schedule(self) -> None:
            self.merge_inplace(app.conf.beat_schedule)
            for entry in self.schedule.values():
                entry.last_run_at = app.now() - timedelta(days=366)

    argparse.ArgumentParser("fiweb scheduler", description="Run Celery beat.").parse_args(argv)
    end_with_supervisor()
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    with django_ready():
        beat = app.Beat(scheduler_cls=CatchingUp, quiet=True)  # type: ignore[arg-type]
    beat.run()
    return 0
