import pytest

from leaderboards.models import Challenge
from tests.leaderboards.fields import SEED, extra, finish, listing, start

pytestmark = pytest.mark.usefixtures("db", "clock")
ADMIN = "/admin/leaderboards"
FORM = {
    "title": "Cup", "difficulty": "elite", "roles": "Pilot, diver", "layout": "classic",
    "seed": SEED, "opens_at_0": "2027-03-01", "opens_at_1": "10:00",
    "closes_at_0": "2027-03-02", "closes_at_1": "10:00",
}  # fmt: skip


@pytest.fixture
def admin(client_of, staff):
    return client_of(staff)


def test_staff_make_a_challenge_through_the_service(admin, staff):
    assert admin.get(f"{ADMIN}/challenge/add/").status_code == 200
    assert SEED not in admin.post(f"{ADMIN}/challenge/add/", FORM, follow=True).text
    assert "has used that seed" in admin.post(f"{ADMIN}/challenge/add/", FORM).text
    challenge = Challenge.objects.get()
    assert (challenge.roles, challenge.seed_typed_by) == (["pilot", "diver"], staff)
    assert "chosen by the organiser" in admin.get(challenge.get_absolute_url()).text


def test_the_close_moves_with_its_games_until_it_has_passed(admin, player, clock):
    challenge = extra()
    game, path = start(player, challenge).game, f"{ADMIN}/challenge/{challenge.pk}/change/"
    assert "after it opens" in admin.post(path, {**FORM, "closes_at_0": "2020-01-01"}).text
    admin.post(path, FORM)
    game.refresh_from_db()
    assert game.sealed_until.isoformat() == "2027-03-02T10:00:00+00:00"
    clock.move_to(game.sealed_until, tick=False)
    admin.post(path, {**FORM, "closes_at_0": "2027-03-09"})
    assert Challenge.objects.get().closes_at == game.sealed_until


def test_adjusting_and_deleting_keep_the_table_right(admin, daily):
    a, b, c = (finish(name, daily, 500) for name in "abc")
    admin.post(f"{ADMIN}/attempt/{a.pk}/change/", {"adjustment": 50})
    admin.post(f"/admin/accounts/user/{b.user_id}/delete/", {"post": "yes"})
    admin.post(f"/admin/games/game/{c.game_id}/delete/", {"post": "yes"})
    assert listing(daily) == [(1, "a", 550)]
    assert daily.score_counts.get().people == 1
    assert admin.post(f"{ADMIN}/challenge/{daily.pk}/delete/", {"post": "yes"}).status_code == 403
