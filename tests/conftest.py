"""The cast of users, shared by every test."""

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import translation

pytest_plugins = ["tests.searches", "tests.servers"]


@pytest.fixture(autouse=True)
def _fresh_process_state():
    cache.clear()
    yield
    translation.deactivate()


@pytest.fixture
def player(django_user_model):
    return django_user_model.objects.create_user("player", "player@example.com", "low tide 42")


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create_user("stranger", "stranger@example.com", "low tide 42")


@pytest.fixture
def staff(django_user_model):
    return django_user_model.objects.create_superuser("staff", "staff@example.com", "low tide 42")


@pytest.fixture
def client_of(db):
    """client_of(user) is a test client that is signed in as that user."""

    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in
