import pytest

from accounts.models import User
from accounts.notifications.models import Notification
from accounts.personal_data import delete_account
from games.chat.blocking import block_by_name
from leaderboards.clubs import leagues
from leaderboards.events import notices
from leaderboards.events.desk import corrections, directing, planning
from leaderboards.events.entrants import entries
from leaderboards.events.models import Action
from tests.leaderboards.events import club
from tests.leaderboards.events.club import director, draft, published, running
from tests.leaderboards.fields import person
from tests.leaderboards.inboxes import inbox, told, unread

pytestmark = pytest.mark.usefixtures("db")


def chess_club(*names, is_private=True):
    made = leagues.create_league(director(), "Chess club", is_private)
    for name in names:
        leagues.join_league(person(name), made.invite)
    return made


def test_a_drafts_entrants_hear_when_it_is_published():
    event = draft(club=chess_club("ann", "bob"), enters_members=True, capacity=1)
    directing.announce(director(), event.pk, "Not yet")
    assert not Notification.objects.exists()
    for _ in range(2):
        planning.publish(director(), event.pk)
    assert inbox("ann") == ["You have been entered in “Club night”."]
    assert inbox("bob") == ["You have been put on the waiting list of “Club night”."]


def test_only_those_whom_someone_else_enters_are_told():
    event = published(names=["ann"])
    directing.enter_all(director(), event.pk, [(person("ann"), 1), (person("bob"), None)])
    entry = corrections.Correction(Action.ENTER, person("cat").username)
    corrections.preview(director(), event, entry)
    assert told(notices.ENTERED) == ["bob"]


def test_a_series_tells_of_its_next_event(clock):
    running(clock, repeat_days=7)
    assert unread("ann", "invitation") == ["You have been entered in “Club night (2)”."]


def test_a_removal_is_told_once_and_moves_someone_up():
    event = published(names=["ann", "bob"], capacity=1)
    for _ in range(2):
        directing.remove(director(), event.pk, event.entrants.get(name="ann").pk)
    assert inbox("ann") == ["You have been withdrawn from “Club night”."]
    assert unread("bob") == ["A place came free in “Club night”, and it is yours."]
    entries.join(person("ann"), event.pk)
    assert unread("ann") == []


def test_disqualifying_and_reinstating(clock):
    event = running(clock)
    for _ in range(2):
        club.correct(event, "disqualify", "ann")
    assert unread("ann") == ["You have been disqualified from “Club night”."]
    club.correct(event, "reinstate", "ann")
    assert unread("ann") == [
        "Your disqualification from “Club night” was lifted.",
        "“Club night” has started. Play your boards.",
    ]


def test_teammates_hear_what_is_done_to_them():
    event = published(team_size=4)
    team = entries.join(person("ann"), event.pk)
    for name in ("bob", "cat", "dan"):
        entries.join(person(name), event.pk, team.invite)
    entries.withdraw(person("dan"), event.pk)
    entries.drop_teammate(person("ann"), event.pk, team.members.get(user__username="cat").pk)
    directing.remove(director(), event.pk, team.pk)
    assert (told(notices.DROPPED), told(notices.WITHDRAWN)) == (["cat"], ["ann", "bob"])
    entries.join(person("ann"), event.pk)
    assert (told(notices.ENTERED), told(notices.WITHDRAWN), inbox("dan")) == (["bob"], [], [])


def test_a_cancellation_takes_the_place_of_everything_to_come(clock):
    event = running(clock, capacity=2)
    directing.cancel(director(), event.pk, "The hall is flooded.")
    for name in ("ann", "cat"):
        assert unread(name) == ["“Club night” is cancelled: The hall is flooded."]


def test_whoever_blocked_the_director_hears_of_a_cancellation_without_the_reason():
    event = published(names=["ann", "bob"])
    block_by_name(person("ann"), "director")
    directing.cancel(director(), event.pk, "Blame ann.")
    assert inbox("ann") == ["“Club night” is cancelled."]
    assert "Blame" not in str(Notification.objects.get(user=person("ann")).values)
    assert inbox("bob") == ["“Club night” is cancelled: Blame ann."]


def test_a_lone_entrant_hears_why_nothing_started(clock):
    running(clock, "swiss", ["ann"])
    assert inbox("ann") == ["“Club night” is cancelled, since too few took part."]


def test_an_announcement_is_plain_text_and_skips_whoever_blocked_its_writer():
    event = published(names=["ann", "bob", "cat", "director"], title="100%(x)s {night}")
    block_by_name(person("cat"), "director")
    block_by_name(director(), "ann")  # which must not cost her the event's news
    entries.withdraw(person("bob"), event.pk)
    directing.announce(director(), event.pk, "<b>50%</b>\r\n%(name)s")
    assert inbox("ann") == ["From the director of “100%(x)s {night}”: <b>50%</b> %(name)s"]
    directing.announce(director(), event.pk, "x" * 1000)
    assert told(notices.ANNOUNCED) == ["ann", "ann"]
    assert inbox("ann")[1].endswith(": " + "x" * 299 + "…")


def test_whoever_leaves_a_private_club_keeps_and_gets_none_of_its_titles(clock):
    chess = chess_club("ann", "bob", "cat")
    event = running(clock, names=(), club=chess, enters_members=True)
    club.score(event, ann=900, bob=800, cat=700)
    leagues.leave_league(person("ann"), chess.pk)
    leagues.remove_member(director(), chess.pk, person("bob"))
    club.close_round(clock, event)
    club.correct(event, "disqualify", "ann")
    assert (inbox("ann"), inbox("bob")) == ([], ["You have been removed from a private club."])
    assert told(notices.PLACED_ANEW) == ["cat"]


def test_a_club_that_turns_private_takes_its_titles_from_former_members():
    chess = chess_club("ann", "bob", is_private=False)
    published(club=chess, enters_members=True)
    leagues.remove_member(director(), chess.pk, person("ann"))
    assert unread("ann") == [
        "You have been removed from “Chess club”.",
        "You have been withdrawn from “Club night”.",
    ]
    leagues.edit_club(director(), chess.pk, is_private=True)
    assert (inbox("ann"), len(inbox("bob"))) == ([], 1)


def test_a_deleted_club_leaves_only_the_news_of_that():
    chess = chess_club("ann")
    published(club=chess, enters_members=True)
    leagues.delete_league(director(), chess.pk)
    assert inbox("ann") == ["A private club that you were in has been deleted."]
    assert inbox("director") == []


def test_an_approved_request_is_told_once():
    chess = chess_club("kid")
    User.objects.filter(username="kid").update(is_child=True, managing_club=chess.pk)
    leagues.join_league(person("ann"), chess.invite)
    for _ in range(2):
        leagues.approve(director(), chess.pk, person("ann"))
    assert inbox("ann") == ["You are now a member of “Chess club”."]
    leagues.leave_league(person("ann"), chess.pk)
    assert inbox("ann") == []


def test_deleting_an_account_leaves_it_no_notice():
    published(names=["ann"])
    delete_account(person("ann"))
    assert not Notification.objects.exists()
