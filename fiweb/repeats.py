"""Keeps the log readable while the same thing goes wrong many times a second."""

import logging
import time
import traceback

from fiweb.outages import outage_behind

QUIET_SECONDS = 60


class Repeats(logging.Filter):
    """Makes an outage one line a minute. With `of_bugs`, a bug's traceback is as rare."""

    def __init__(self, *, of_bugs: bool) -> None:
        super().__init__()
        self._of_bugs = of_bugs
        self._logged_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if outage := outage_behind(error):
            what, why = (text.partition("\n")[0] for text in (record.getMessage(), str(outage)))
            record.msg, record.args = "%s (outage: %s)", (what, why)
            record.exc_info = None
            return self._is_due(type(outage))
        if error and self._of_bugs:
            frames = traceback.walk_tb(error.__traceback__)
            return self._is_due((type(error), *((frame.f_code, line) for frame, line in frames)))
        return True

    def _is_due(self, trouble: object) -> bool:
        now = time.monotonic()
        if trouble in self._logged_at and now - self._logged_at[trouble] < QUIET_SECONDS:
            return False
        self._logged_at[trouble] = now
        return True


def quieten() -> None:
    # A sweep tries a failing task again and again, whereas each failed request is news.
    for name in ("celery.app.trace", "celery.beat", "fiweb.celery", "fiweb.live.spool"):
        logging.getLogger(name).addFilter(Repeats(of_bugs=True))
    logging.getLogger("django.request").addFilter(Repeats(of_bugs=False))
