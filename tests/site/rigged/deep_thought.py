"""Settings in which a bot teammate thinks for as long as the test wants."""

import sys

from fiweb.settings import DATA_DIR
from games import bots
from tests.servers import wait_until
from tests.site.rigged.idle_bots import *  # noqa: F403 (or the first daily's bot would be stuck too)

_choose = bots.choose


def _choose_when_allowed(*question):
    (DATA_DIR / "thinking").touch()
    wait_until((DATA_DIR / "enough").exists, "the test")
    return _choose(*question)


if "quick" in sys.argv:
    bots.choose = _choose_when_allowed
