import pytest

from tests.security import world as worlds


@pytest.fixture
def world(db, time_machine):
    return worlds.build(time_machine)
