"""fiweb's settings, with the clock put forward so that midnight comes when the benchmark wants."""

import os
import time

import time_machine

from fiweb.settings import *  # noqa: F403

time_machine.travel(time.time() + float(os.environ["CLOCK_AHEAD_SECONDS"])).start()
time.time()  # the new clock starts at its first reading
