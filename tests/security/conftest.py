import pytest
from django.core.cache import cache

from tests.security import world as worlds


@pytest.fixture(autouse=True)
def _counts_of_its_own(settings):
    """Tests that run side by side share Redis, and each of them empties it."""
    settings.CACHES = {"default": {**settings.CACHES["default"], "LOCATION": ""}}
    cache.clear()


@pytest.fixture
def world(db, time_machine):
    return worlds.build(time_machine)
