"""`fiweb serve`: the whole site from one command."""

import argparse
import signal
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from django.conf import settings
from django.db import connections

from fiweb.failure import Failure
from fiweb.serving import addresses
from fiweb.serving.supervisor import Child, stop
from fiweb.startup import collect_static_files, django_ready, migrate

STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
TICK_SECONDS = 0.1


def serve(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "fiweb serve", description="Migrate, then run the web server, workers and scheduler."
    )
    addresses.add_address_options(parser)
    options = parser.parse_args(argv)
    with addresses.listen(options.host, options.port) as trial:
        port = trial.getsockname()[1]

    for number in STOP_SIGNALS:
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, _interrupt)
    children: list[Child] = []
    try:
        with suppress(KeyboardInterrupt):
            _prepare()
            _run(children, options.host, port)
    finally:
        stop(children)
    return 0


def _interrupt(number: int, frame: object) -> None:
    for later in STOP_SIGNALS:
        signal.signal(later, signal.SIG_IGN)  # a second Ctrl-C must not cut the clean-up short
    raise KeyboardInterrupt


def _prepare() -> None:
    with django_ready():
        print(f"Starting fiweb, with its data in {settings.DATA_DIR}", flush=True)
        migrate()
        collect_static_files()
        connections.close_all()


def _run(children: list[Child], host: str, port: int) -> None:
    children.append(web := Child("web", "--host", host, "--port", str(port)))
    children.append(Child("worker", "quick"))
    local = addresses.EVERY_INTERFACE.get(host, host)
    while not _answers(local, port):
        if web.process.poll() is not None:
            raise Failure("The web server could not start.")
        time.sleep(TICK_SECONDS)
    # These come last, so that on a small machine they don't slow the web server's start.
    children.append(Child("scheduler"))
    children.append(Child("worker", "slow"))

    print(f"fiweb is running at {addresses.url(local, port)} (Ctrl-C stops it)", flush=True)
    for address in addresses.network_addresses(host):
        print(f"Others on your network can use {addresses.url(address, port)}", flush=True)
    while True:
        time.sleep(TICK_SECONDS)
        for child in children:
            child.restart_if_dead()


def _answers(host: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(host, port, timeout=2)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
