"""fiweb's settings, with the clock put back so that midnight comes when the benchmark wants.

Put forward, it would make every new file look old, and the queue would clear its drafts away.
"""

import os
import time

import time_machine

from fiweb.settings import *  # noqa: F403

time_machine.travel(time.time() - float(os.environ["CLOCK_BEHIND_SECONDS"])).start()
time.time()  # the new clock starts at its first reading
