"""New passwords, release, and what an organiser sees."""

import sys
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import personal_data
from accounts.mail import verification
from accounts.models import User
from accounts.tokens import issue_token, token_owner
from games.models import Game
from games.tutorial import LESSONS
from leaderboards.clubs import leagues
from leaderboards.events.models import Director
from leaderboards.managed_accounts import progress, services
from tests.records import stored


def reset(client, club, name):
    return client.post(f"/api/v1/clubs/{club.pk}/members/{name}/password/")


def test_a_new_password_ends_sessions_and_tokens(teacher, club, anna, client_of):
    session, token = client_of(anna.account), issue_token(anna.account, "phone")
    password = reset(teacher, club, "anna").json()["password"]
    account = User.objects.get(username="Anna")
    assert (account.check_password(password), account.check_password(anna.password)) == (
        True,
        False,
    )
    assert session.get("/accounts/settings/").status_code == 302
    assert token_owner(token) is None


def test_a_new_password_is_news_only_to_someone_who_has_signed_in(teacher, club, anna, client_of):
    reset(teacher, club, "anna")
    client_of(User.objects.get(username="Anna"))
    reset(teacher, club, "anna")
    [told] = anna.account.notifications.filter(kind="security")
    assert told.text == "An organiser of your club has given you a new password."


def test_no_account_but_the_clubs_own_can_be_touched(teacher, player, club, stranger):
    other = leagues.create_league(player, "Class 6")
    (pupil,) = services.make_accounts(player, other.pk, ["Ben"])
    club.memberships.create(user=pupil.account)
    club.memberships.create(user=stranger)
    for name in ("Ben", "stranger", "player", "nobody"):
        assert reset(teacher, club, name).status_code == 403
        release = teacher.post(f"/clubs/{club.pk}/accounts/{name}/", {"email": "a@example.com"})
        assert release.status_code == 403


@pytest.mark.parametrize("office", ["director", "staff"])
def test_an_account_that_is_promoted_is_out_of_the_clubs_hands(teacher, player, club, anna, office):
    if office == "staff":
        anna.account.is_staff = True
        anna.account.save()
    else:
        Director.objects.create(user=anna.account)
    assert reset(teacher, club, "Anna").status_code == 403
    leagues.delete_league(player, club.pk, with_accounts=True)
    assert not User.objects.get(username="Anna").is_managed


@pytest.mark.parametrize("was_released", [False, True])
def test_nothing_that_an_organiser_saw_opens_a_staff_account(
    player, club, anna, client_of, was_released
):
    session, token = client_of(anna.account), issue_token(anna.account, "the teacher's")
    if was_released:
        services.release(player, club.pk, anna.account, "anna@example.com")
    call_command("token", "Anna", "--staff", stdout=(printed := StringIO()))
    assert not User.objects.get(username="Anna").check_password(anna.password)
    assert session.get("/admin/").status_code == 302
    assert (token_owner(token), token_owner(printed.getvalue().strip())) == (None, anna.account)


def test_it_counts_as_verified_and_gets_an_address_only_by_release(
    teacher, club, anna, client_of, settings, mailoutbox
):
    settings.REQUIRE_VERIFIED_EMAIL = True
    own, page = client_of(anna.account), f"/clubs/{club.pk}/accounts/Anna/"
    form = {"email": "anna@example.com", "password": anna.password}
    assert not verification.is_pending(anna.account)
    assert own.post("/accounts/email/", form).status_code == 403
    assert "/accounts/2fa/" not in own.get("/accounts/settings/").text
    assert personal_data.export_all(anna.account)["profile"]["managed_by_club"] == club.pk

    assert teacher.post(page, {"email": "anna"}).status_code == 400
    assert teacher.post(page, {"email": "Player@example.com"}).status_code == 409
    assert teacher.post(page, {"email": "Anna@example.com "}).status_code == 302
    account = club.memberships.get(user=anna.account).user
    assert (account.email, account.is_managed, account.is_child) == (form["email"], False, False)
    assert account.check_password(anna.password)
    assert verification.is_pending(account)
    assert [mail.to for mail in mailoutbox] == [[form["email"]]]
    assert reset(teacher, club, "Anna").status_code == 403


def test_a_released_account_must_replace_its_slip_which_then_opens_nothing(
    teacher, club, anna, client_of
):
    own, elsewhere = client_of(anna.account), client_of(anna.account)
    assert own.get("/tables/").status_code == 200
    teacher.post(f"/clubs/{club.pk}/accounts/Anna/", {"email": "anna@example.com"})
    page = own.get("/tables/").url
    assert page == "/accounts/password/change/?next=/tables/"
    assert "This account is now your own." in own.get(page).text
    assert own.get("/tables/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert own.get("/accounts/password/reset/").status_code == 200

    def choose(password):
        typed = {"oldpassword": anna.password, "password1": password, "password2": password}
        return own.post(page, typed)

    assert "That is the password on your slip." in choose(anna.password.upper()).text
    assert choose("a kite over the reef").url == "/tables/"
    assert own.get("/tables/").status_code == 200
    assert elsewhere.get("/api/v1/me/").status_code == 401


def won_game(user, **columns):
    game = stored("end-escaped", user)
    Game.objects.filter(pk=game.pk).update(**{"ended_at": timezone.now(), **columns})


def test_progress_counts_a_sealed_game_as_played_and_tells_nothing_of_it(
    teacher, player, club, anna, client_of
):
    now, page = timezone.now(), f"/clubs/{club.pk}/progress/"
    (ben,) = services.make_accounts(player, club.pk, ["Ben"])
    won_game(anna.account, score=500, ended_at=now - timedelta(8))
    won_game(anna.account, score=900, sealed_until=now + timedelta(1))
    won_game(anna.account, score=800, sealed_until=now - timedelta(1), paused_at=now)
    client_of(anna.account).post("/learn/", {"version": len(LESSONS) - 2})
    client_of(ben.account).get(f"/learn/?lesson={len(LESSONS)}")

    rows = teacher.get(page).context["rows"]
    figures = [(row.this_week, row.games, row.escapes, row.best) for row in rows]
    assert figures == [(2, 3, 1, 500), (0, 0, 0, None)]
    assert progress.totals(club) == {
        "all": 2, "not-signed-in": 2, "no-tutorial": 1, "not-this-week": 1,
    }  # fmt: skip
    for only in ("no-tutorial", "not-this-week"):
        assert [row.member for row in teacher.get(page, {"only": only}).context["rows"]] == [
            ben.account
        ]


def test_progress_costs_the_same_queries_for_one_as_for_many(teacher, player, club, anna):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            teacher.get(f"/clubs/{club.pk}/progress/")
        return len(asked)

    queries()
    for_one = queries()
    services.make_accounts(player, club.pk, [f"Pupil{n}" for n in range(8)])
    assert queries() == for_one


def test_a_clubs_deletion_that_is_cut_short_strands_no_account(player, club, anna, monkeypatch):
    services.make_accounts(player, club.pk, ["Ben", "Cleo"])
    with monkeypatch.context() as patch:
        patch.setattr(leagues, "give_way", sys.exit)
        with pytest.raises(SystemExit):
            leagues.delete_league(player, club.pk, with_accounts=True)
    assert [each.user.username for each in club.memberships.all()] == ["player", "Ben", "Cleo"]
    leagues.delete_league(player, club.pk, with_accounts=True)
    assert (list(User.objects.all()), player.memberships.count()) == ([player], 0)


def test_an_organiser_renames_only_the_clubs_accounts_by_the_usual_rules(
    teacher, club, anna, client_of
):
    def rename(client, old, new):
        return client.post(f"/clubs/{club.pk}/accounts/{old}/", {"username": new})

    for name, why in [("PLAYER", "already has"), ("An na", "no spaces"), ("", "2 to 30")]:
        refused = rename(teacher, "Anna", name)
        assert (refused.status_code, refused.context["typed_name"]) == (400, name)
        assert why in refused.text
    pupil = client_of(anna.account)
    rename(pupil, "Anna", "Queen")
    rename(teacher, "player", "King")
    assert sorted(club.memberships.values_list("user__name_key", flat=True)) == ["anna", "player"]

    assert rename(teacher, "Anna", " Hanna ").url == f"/clubs/{club.pk}/accounts/Hanna/"
    anna.account.refresh_from_db()
    assert (anna.account.username, anna.account.search_key) == ("Hanna", "hanna")
    assert anna.account.check_password(anna.password)
