import pytest


@pytest.fixture(autouse=True)
def _stopped_clock(clock):
    """Every event here runs on a clock that moves only when its test says so."""
