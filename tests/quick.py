"""`--quick`: the tests that need no browser, server, other process or compiler."""

import os
import re
import subprocess
import sys
from collections import Counter
from importlib.machinery import PathFinder

import pytest

from tests.migrated import ROOT, migrated_database

SLOW_FOLDERS = {ROOT / "tests" / name for name in ("browser", "faults", "releases", "site")}
SLOW_FIXTURES = {"browser", "certificate", "live_server", "real_search", "site"}
# Found in the text, since importing such a module may already compile the search.
SLOW_MODULE = re.compile(rb"^pytestmark = .*\bpytest\.mark\.slow\b", re.MULTILINE)
NEW_PROCESS = [
    (subprocess.Popen, "_execute_child"),
    (os, "fork"),
    (os, "posix_spawn"),
    (os, "system"),
]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow(after=0): --quick runs only its first `after` cases")
    if config.getoption("quick"):
        config.pluginmanager.register(QuickRun())


class QuickRun:
    def __init__(self):
        self.slow_things = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session):
        if session.config.pluginmanager.has_plugin("dsession"):
            return  # this process only starts xdist's workers
        migrated_database()  # which may take a process, so before that is refused
        # An audit hook would do both, but Python calls it for every id(), and Django has many.
        for owner, name in NEW_PROCESS:
            if hasattr(owner, name):
                setattr(owner, name, lambda *args, **options: self.refuse("start a process"))
        sys.meta_path.insert(0, self)

    def pytest_ignore_collect(self, collection_path):
        if collection_path.match("test_*.py") and SLOW_MODULE.search(collection_path.read_bytes()):
            return True
        return collection_path in SLOW_FOLDERS or None

    def pytest_collection_modifyitems(self, config, items):
        slow = slow_ones(items)
        config.hook.pytest_deselected(items=[item for item in items if item in slow])
        items[:] = [item for item in items if item not in slow]

    def find_spec(self, name, path, target=None):
        """Python asks this about each module that is not yet loaded. Only loading is slow."""
        if name == "numba" and (spec := PathFinder.find_spec(name)):
            spec.loader.exec_module = lambda module: self.refuse("load the compiler")
            return spec
        return None

    def refuse(self, what):
        self.slow_things.append(f"A quick test can't {what}. Mark it with pytest.mark.slow.")
        pytest.fail(self.slow_things[-1])

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        """Fails even if the refusal was caught, or was in another thread."""
        try:
            result = yield
            if self.slow_things:
                pytest.fail(self.slow_things[0])
            return result
        finally:
            self.slow_things.clear()


def slow_ones(items):
    slow, cases = set(), Counter()
    for item in items:
        test = item.nodeid.partition("[")[0]
        cases[test] += 1
        if (
            any(cases[test] > mark.kwargs.get("after", 0) for mark in item.iter_markers("slow"))
            or SLOW_FIXTURES.intersection(item.fixturenames)
            or SLOW_FOLDERS.intersection(item.path.parents)
        ):
            slow.add(item)
    return slow
