from datetime import timedelta

import pytest

from leaderboards import services
from tests.leaderboards.fields import MONDAY


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(MONDAY + timedelta(hours=12), tick=False)
    return time_machine


@pytest.fixture
def daily(db, clock):
    return services.todays_daily()


@pytest.fixture
def hear():
    """hear(signal, answer) is the list of what the signal is sent with during the test."""
    connected = []

    def listen(signal, answer=lambda **sent: None):
        heard = []

        def receiver(signal, sender, **sent):
            heard.append(sent)
            return answer(**sent)

        signal.connect(receiver, weak=False)
        connected.append((signal, receiver))
        return heard

    yield listen
    for signal, receiver in connected:
        signal.disconnect(receiver)
