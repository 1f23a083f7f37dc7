import pytest

from accounts.sign_in.slip_passwords import SlipHasher
from leaderboards.clubs import leagues
from leaderboards.events.models import Director
from leaderboards.managed_accounts import services


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setattr(SlipHasher, "iterations", 1)


@pytest.fixture
def club(player):
    Director.objects.create(user=player)
    return leagues.create_league(player, "Class 5B")


@pytest.fixture
def teacher(client_of, player, club):
    return client_of(player)


@pytest.fixture
def anna(player, club):
    """Her slip."""
    return services.make_accounts(player, club.pk, ["Anna"])[0]
