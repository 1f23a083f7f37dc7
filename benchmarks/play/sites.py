"""A site on scratch data, on either stack."""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.servers import DefaultSite, PostgreSQL, Redis, Site, free_port


def add_stack_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--servers", action="store_true", help="start PostgreSQL and Redis")


def new_site(stack: ExitStack, with_servers: bool, *options: str, **variables: str) -> Site:
    """Migrated, and not yet running. Both databases flush every commit to the disk."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fiweb-benchmark-")))
    if with_servers:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="fiweb-postgresql-"))
        variables["DATABASE_URL"] = stack.enter_context(PostgreSQL(home)).url
        variables["REDIS_URL"] = stack.enter_context(Redis(free_port())).url
    site = DefaultSite(folder, *options, **variables)
    site.run("migrate")
    return site


def processor_seconds(site: Site, kind: str) -> float:
    """Of its "web" processes, or of its "quick" or "slow" workers."""
    children = psutil.Process(site.process.pid).children()
    return sum(sum(child.cpu_times()[:2]) for child in children if kind in child.cmdline())
