from tests.servers import free_port


def test_play_and_sign_in_go_on_while_redis_is_down(settings, client, player):
    location = f"redis://127.0.0.1:{free_port()}/0"
    settings.CACHES = {
        "default": {"BACKEND": "fiweb.cache.ForgivingRedisCache", "LOCATION": location}
    }
    signed_in = client.post("/accounts/login/", {"login": "player", "password": "low tide 42"})
    made = client.post("/api/v1/games/", {"difficulty": "novice", "players": 2}, "application/json")
    assert (signed_in.status_code, made.status_code) == (302, 201)
