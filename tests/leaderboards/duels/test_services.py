from contextlib import suppress
from datetime import timedelta

import pytest

from accounts.players import house_bot
from fiweb.http.refusals import Conflict, Refusal, TooOften
from fiweb.settings.rates import Rate
from games import services as games
from games.models import Game
from leaderboards.challenges import results
from leaderboards.duels import closing, services, tasks
from leaderboards.duels.models import Duel
from leaderboards.duels.tally import tally_between
from tests.leaderboards.duels.pairs import (
    SETUP,
    begin,
    by_link,
    finish,
    fresh,
    named,
    played,
    unread,
)
from tests.leaderboards.fields import at_once, person

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_each_is_told_at_each_step_and_what_is_stale_clears(
    browser_of, django_capture_on_commit_callbacks
):
    duel = named()
    assert (unread("ann"), unread("bob")) == ([], ["ann challenges you to a duel."])
    services.accept(person("bob"), duel.pk)
    assert (unread("ann"), unread("bob")) == (["bob has accepted your duel."], [])
    finish("ann", duel, 500)
    assert unread("ann") == []
    assert unread("bob") == ["ann has played their game of your duel. Now it's up to you."]
    with django_capture_on_commit_callbacks(execute=True):
        finish("bob", duel, 100)
    assert (unread("ann"), unread("bob")) == (["You have won your duel with bob."], [])
    assert person("bob").notifications.filter(notice="duel-lost").exists()
    browser_of("ann").get(duel.get_absolute_url())
    services.rematch(person("bob"), duel.pk)
    assert unread("ann") == ["bob wants a rematch of your duel."]


def test_after_a_week_games_are_scored_as_they_stand(clock):
    duel = named()
    finish("ann", duel, 30)
    bobs = begin("bob", duel)
    Game.objects.filter(pk=bobs.pk).update(score=40)
    clock.shift(services.LENGTH - timedelta(seconds=1))
    assert fresh(duel).challenge.open_seed is None
    clock.shift(timedelta(seconds=1))
    results.settle(duel.challenge_id)
    bobs.refresh_from_db()
    assert (bobs.status, bobs.open_seed) == ("expired", duel.challenge.seed)
    assert unread("ann") == ["bob has won your duel."]
    assert unread("bob") == ["You have won your duel with ann."]


def test_an_unanswered_duel_lapses_and_costs_no_point(clock):
    duel, link = named(), by_link()
    finish("ann", duel), finish("ann", link)
    clock.shift(services.LENGTH)
    assert (fresh(duel).winner, fresh(link).winner) == (person("ann"), None)
    assert unread("bob") == []
    assert tally_between(person("ann"), person("bob")) is None
    for late in (duel, link):
        with pytest.raises(Refusal, match="is over"):
            begin("bob", late)


def test_a_declined_duel_lets_its_challenger_play_on_sealed():
    duel = named()
    game = begin("ann", duel)
    for _ in range(2):
        services.decline(person("bob"), duel.pk)
    assert (unread("ann"), unread("bob")) == (["bob has declined your duel."], [])
    assert fresh(duel).challenge.open_seed is None
    with pytest.raises(Conflict, match="called off"):
        begin("bob", duel)
    games.resign(person("ann"), game.pk)
    assert (fresh(duel).challenge.open_seed, fresh(duel).winner) == (game.seed, None)


def test_a_cancelled_link_takes_nobody():
    duel = by_link()
    services.cancel(person("ann"), duel.pk)
    for name in ("ann", "bob"):
        with pytest.raises(Conflict, match="called off"):
            begin(name, duel)


def test_the_sweep_closes_what_a_killed_process_left_open():
    over, half, cancelled = named(), named(), by_link()
    finish("ann", over), finish("bob", over), finish("ann", half), begin("bob", half)
    begin("ann", cancelled)
    services.cancel(person("ann"), cancelled.pk)
    finish("ann", cancelled)
    tasks.sweep()
    settled = Duel.objects.filter(challenge__settled_at__isnull=False)
    assert set(settled) == {over, cancelled}


def test_the_tally_is_of_one_pair():
    for scores in [(5, 1), (5, 2), (3, 3), (0, 9)]:
        played(*scores)
    finish("ann", other := named("ann", "cy"), 9), finish("cy", other), fresh(other)
    finish("ann", named(), 9)
    assert tally_between(person("ann"), person("bob")) == (2, 1, 1)
    assert tally_between(person("bob"), person("ann")) == (1, 1, 2)


def test_a_rematch_has_a_new_seed_and_can_be_asked_for_again_if_declined():
    duel = played(1, 2)
    first = services.rematch(person("ann"), duel.pk)
    assert first.challenge.roles == duel.challenge.roles
    assert first.challenge.seed != duel.challenge.seed
    assert services.rematch(person("ann"), duel.pk) == first
    services.decline(person("bob"), first.pk)
    assert services.rematch(person("bob"), duel.pk) != first


def test_no_bot_takes_part():
    with pytest.raises(Refusal, match="can't have a duel"):
        services.create(person("ann"), SETUP, house_bot("mate"))
    with pytest.raises(Refusal, match="bot ladder"):
        services.accept(house_bot("mate"), (duel := by_link()).pk, duel.invite)


def test_making_and_naming_are_limited(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"duels": Rate(2, 60), "named-duels": Rate(1, 60)}
    named()
    with pytest.raises(TooOften):
        named()
    by_link()
    with pytest.raises(TooOften):
        by_link()
    assert Duel.objects.count() == 2


@pytest.mark.usefixtures("transactional_db")
class TestAtOnce:
    def test_one_of_two_gets_the_seat(self):
        duel = by_link()

        def accepting(user):
            def accept():
                with suppress(Conflict):
                    return services.play(user, duel.pk, duel.invite)

            return accept

        got = at_once(accepting(person("bob")), accepting(person("cy")))
        assert list(filter(None, got)) == list(fresh(duel).games.values())
        assert got.count(None) == 1

    def test_challenges_that_are_sent_together_stay_within_the_limit(self):
        ann, bob = person("ann"), person("bob")

        def challenge():
            with suppress(Conflict):
                services.create(ann, SETUP, bob)

        at_once(*[challenge] * 8)
        assert Duel.objects.count() == 3

    def test_two_who_finish_together_close_it_and_two_rematches_make_one(self):
        duel, people = named(), [person("ann"), person("bob")]
        begun = {user: begin(user.username, duel) for user in people}
        at_once(*(lambda user=user: games.resign(user, begun[user].pk) for user in people))
        assert closing.read(duel.pk).challenge.settled_at
        one, other = at_once(
            *(lambda user=user: services.rematch(user, duel.pk) for user in people)
        )
        assert one == other
        assert fresh(one).is_accepted
        assert Duel.objects.count() == 2


def test_one_person_can_be_sent_only_a_few_challenges_that_they_leave(clock):
    def assert_refused():
        with pytest.raises(Conflict, match="has not taken up"):
            named()

    waiting, declined, cancelled = named(), named(), named()
    services.decline(person("bob"), declined.pk)
    services.cancel(person("ann"), cancelled.pk)
    assert_refused()
    assert all([named("ann", "cy"), named("bob", "ann"), by_link()])
    clock.shift(timedelta(days=1, seconds=1))
    assert all([named(), named()])
    assert_refused()
    services.accept(person("bob"), waiting.pk)
    assert named()
