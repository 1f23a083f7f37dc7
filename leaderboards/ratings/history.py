"""What anyone may know of how a player came by their rating."""

from datetime import date

from django.db.models import QuerySet

from accounts.models import User
from games.rating_method import Skill
from leaderboards.events.models import Event
from leaderboards.ratings.ladder import RatingLadder
from leaderboards.ratings.models import Contest, RatingChange


def changes_of(player: User) -> QuerySet[RatingChange]:
    """The latest first."""
    # A club that has just turned private has some until a worker has rated everyone afresh.
    public = player.rating_changes.exclude(contest__event__club__is_private=True)
    return public.select_related("contest__daily", "contest__event").order_by("-contest_id")


def rank_of(skill: Skill) -> int | None:
    return None if skill.is_provisional else RatingLadder().field.rank(skill.value)


def open_event(contest: Contest) -> Event | None:
    """One by invitation goes unnamed."""
    return contest.event if contest.event and not contest.event.invitation_only else None


def open_day(contest: Contest) -> date | None:
    """An event that goes unnamed has no day either: that would tell where someone was."""
    return contest.day if contest.daily or open_event(contest) else None
