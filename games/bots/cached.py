"""Runs code that uses numba for as long as its cache has all the machine code that is needed."""

from collections.abc import Callable

from numba.core import event


class _NotCached(Exception):
    pass


class _Refuser(event.Listener):
    def on_start(self, compiling: event.Event) -> None:
        raise _NotCached

    def on_end(self, compiling: event.Event) -> None:
        pass


def without_compiling(load: Callable[[], object]) -> bool:
    """Whether `load` got to its end. No other thread may compile meanwhile."""
    try:
        with event.install_listener("numba:compile", _Refuser()):
            load()
    except _NotCached:
        return False
    return True
