from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.players import house_bot
from games.models import Game
from tests.records import stored

GAMES, USERS = "/admin/games/game/", "/admin/accounts/user/"


@pytest.fixture
def admin(client_of, stranger):
    stranger.is_staff = True
    stranger.save()
    return client_of(stranger)


@pytest.fixture
def sealed(player):
    return stored("end-escaped", player, 9, sealed_until=timezone.now() + timedelta(days=1))


def test_a_sealed_game_shows_no_seed_or_moves_until_it_opens(admin, sealed):
    secrets = [sealed.seed, str(sealed.log()[0])]
    for page in ("", f"{sealed.pk}/change/", f"{sealed.pk}/delete/"):
        text = admin.get(GAMES + page).text
        assert sealed.pk in text
        assert not any(secret in text for secret in secrets)
    assert sealed.pk not in admin.get(GAMES, {"q": sealed.seed}).text
    Game.objects.update(sealed_until=None)
    assert all(secret in admin.get(f"{GAMES}{sealed.pk}/change/").text for secret in secrets)


@pytest.mark.parametrize("lookup", ["seed__startswith", "snapshot__icontains", "moves__text"])
def test_secret_columns_cannot_be_filtered_on(admin, lookup):
    assert admin.get(GAMES, {lookup: "a"}).status_code == 400
    assert admin.get(USERS, {f"seats__game__{lookup}": "a"}).status_code == 400


def test_staff_end_and_delete_a_game(admin, sealed):
    admin.post(GAMES, {"action": "end_games", "_selected_action": sealed.pk})
    assert Game.objects.get().status == "resigned"
    admin.post(f"{GAMES}{sealed.pk}/delete/", {"post": "yes"})
    assert not Game.objects.exists()


def test_staff_edit_people_but_not_bots(admin, player):
    form = {"api_tokens-TOTAL_FORMS": 0, "api_tokens-INITIAL_FORMS": 0}
    page = f"{USERS}{player.pk}/change/"
    assert "already has that name" in admin.post(page, {**form, "username": "STRANGER"}).text
    assert admin.post(page, {**form, "username": "Anna"}).status_code == 302
    player.refresh_from_db()
    assert (player.name_key, player.is_active) == ("anna", False)
    assert admin.post(f"{USERS}{house_bot('mate').pk}/change/", form).status_code == 403
