"""Settings in which a bot teammate thinks for as long as the test wants."""

import sys

from fiweb.settings import *  # noqa: F403
from fiweb.settings import DATA_DIR
from games import bots
from tests.servers import wait_until

SEEDS_AT_SHORT_NOTICE = 0  # or the bot that certifies the first daily would be stuck too

_choose = bots.choose


def _choose_when_allowed(*question):
    (DATA_DIR / "thinking").touch()
    wait_until((DATA_DIR / "enough").exists, "the test")
    return _choose(*question)


if "quick" in sys.argv:
    bots.choose = _choose_when_allowed
