"""`fiweb serve`: the whole site from one command."""

import argparse

from django.conf import settings
from django.db import connections

from fiweb.serving import addresses
from fiweb.serving.supervisor import supervising
from fiweb.serving.web import add_web_options, start_web_processes
from fiweb.startup import collect_static_files, django_ready, migrate


def serve(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "fiweb serve", description="Migrate, then run the web server, workers and scheduler."
    )
    add_web_options(parser)
    options = parser.parse_args(argv)
    port = addresses.available_port(options.host, options.port)
    with supervising() as supervisor:
        _prepare()
        supervisor.start("worker", "quick")
        start_web_processes(supervisor, options.host, port, options.processes)
        # These come last, so that on a small machine they don't slow the web server's start.
        supervisor.start("scheduler")
        supervisor.start("worker", "slow")
        _announce(options.host, port)
        supervisor.keep_running()
    return 0


def _prepare() -> None:
    with django_ready():
        print(f"Starting fiweb, with its data in {settings.DATA_DIR}", flush=True)
        migrate()
        collect_static_files()
        connections.close_all()


def _announce(host: str, port: int) -> None:
    local = addresses.EVERY_INTERFACE.get(host, host)
    print(f"fiweb is running at {addresses.url(local, port)} (Ctrl-C stops it)", flush=True)
    if settings.PUBLIC_URL:
        print(f"Visitors reach it at {settings.PUBLIC_URL}/", flush=True)
        return
    for address in addresses.network_addresses(host):
        print(f"Others on your network can use {addresses.url(address, port)}", flush=True)
