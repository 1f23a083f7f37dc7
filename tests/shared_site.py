"""Apart from servers.py, which benchmarks use where there is no pytest."""

import pytest

from tests.servers import IDLE_BOTS, Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The real `fiweb serve`, workers and all, shared by a module. It must log no traceback."""
    with Site(tmp_path_factory.mktemp("site"), **IDLE_BOTS).migrated() as running:
        yield running
    assert "Traceback" not in running.log, running.log
