"""A season: its legs are its events or the dailies of its days, and an entrant's best count."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet

from fiweb.db.rows import plain_values
from leaderboards.events.formats.base import Format, Leg, Tally
from leaderboards.events.models import Entrant, Event, Member
from leaderboards.events.standings import scoring
from leaderboards.events.standings.plays import Results
from leaderboards.models import Attempt, Challenge, ChallengeQuerySet
from leaderboards.ranking.team_rows import TeamLeaderboard

Scored = tuple[str, int, int]  # a daily's id, a user's id, and the score


class Season(Format):
    has_boards = False

    def tally(self, results: Results) -> Tally:
        legs = legs_of(results.event)
        columns = [scoring.shares(leg.scores) for leg in legs]
        return Tally(scoring.totals(columns, results.event.best_of), columns=columns, legs=legs)

    def may_close(self, event: Event) -> bool:
        return is_complete(event)

    def version(self, event: Event) -> object:
        """A leg's new places, and an amended daily, give the season a new edition by themselves."""
        events = events_of(event).values_list("pk", "status", "title", "invitation_only")
        return list(events), dailies_of(event).filter(settled_at__isnull=False).count()


def dailies_of(season: Event) -> ChallengeQuerySet:
    """Those whose day ends during the season."""
    if not season.counts_dailies:
        return Challenge.objects.none()
    return Challenge.objects.filter(
        kind=Challenge.Kind.DAILY,
        last_start_at__gt=season.opens_at,
        last_start_at__lte=season.current_round().closes_at,
    )


def events_of(season: Event) -> QuerySet[Event]:
    announced = (Event.Status.PUBLISHED, Event.Status.FINISHED)
    return season.legs.filter(status__in=announced).order_by("opens_at", "pk")


def legs_of(season: Event) -> list[Leg]:
    """The legs that have ended, with the results of the season's entrants only."""
    counted = season.members.filter(entrant__disqualified=False)
    entrant_ids = dict(plain_values(counted.values_list("user", "entrant")))
    events = events_of(season).filter(status=Event.Status.FINISHED)
    dailies = dailies_of(season).filter(settled_at__isnull=False, voided=False)
    scores: dict[str, dict[int, int]] = defaultdict(dict)
    placed = Member.objects.filter(event__in=events).values_list("event", "user", "entrant__place")
    for event_id, user_id, place in plain_values(placed):
        if place is not None and user_id in entrant_ids:
            scores[event_id][entrant_ids[user_id]] = -place
    read = _team_scores if season.has_teams else _solo_scores
    for challenge_id, user_id, score in read(dailies, entrant_ids):
        board, who = scores[challenge_id], entrant_ids[user_id]
        board[who] = max(score, board.get(who, 0))
    ended: list[Event | Challenge] = [*events, *dailies]
    private = {event.pk for event in events if event.invitation_only}
    return [
        Leg(
            leg.day or leg.opens_at.date(),
            "" if leg.pk in private else leg.get_absolute_url(),
            scores[leg.pk],
        )
        for leg in sorted(ended, key=lambda leg: leg.opens_at)
    ]


def _solo_scores(dailies: ChallengeQuerySet, entrant_ids: dict[int, int]) -> Iterator[Scored]:
    played = Attempt.objects.ranked().filter(challenge__in=dailies, user__in=entrant_ids)
    for challenge_id, user_id, score in plain_values(
        played.values_list("challenge", "user", "score")
    ):
        yield challenge_id, user_id, score or 0


def _team_scores(dailies: ChallengeQuerySet, entrant_ids: dict[int, int]) -> Iterator[Scored]:
    """The ranked team games that the members of one entrant played with nobody else."""
    for daily in dailies:
        for row in TeamLeaderboard(daily):
            sides = {entrant_ids.get(user_id) for user_id in row.user_ids}
            if row.rank and len(sides) == 1 and None not in sides:
                yield daily.pk, row.user_ids[0], row.score


def is_complete(season: Event) -> bool:
    running = events_of(season).filter(status=Event.Status.PUBLISHED)
    return not (running.exists() or dailies_of(season).filter(settled_at=None).exists())


def enrol_players(season: Event, leg: Event) -> None:
    """Whoever has a place in one of its events is in the season."""
    newcomers = leg.entrants.filter(place__isnull=False).exclude(
        members__user__in=season.members.values("user")
    )
    entries = {
        e.pk: Entrant(event=season, name=e.name, invite=e.invite, child_club=e.child_club)
        for e in newcomers
    }
    Entrant.objects.bulk_create(entries.values())
    Member.objects.bulk_create(
        Member(event=season, entrant=entries[entrant_id], user_id=user_id)
        for entrant_id, user_id in leg.members.order_by("pk").values_list("entrant", "user")
        if entrant_id in entries
    )
