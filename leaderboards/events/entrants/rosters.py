"""In a team event an entrant is a team: a name and a roster, any of whom may take a seat."""

from hmac import compare_digest

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from fiweb.db.ids import new_id
from fiweb.http.refusals import Conflict, Forbidden, NotFound
from games.models import Game
from leaderboards.clubs.access import is_insider
from leaderboards.events import notices
from leaderboards.events.entrants.children import Door
from leaderboards.events.models import Entrant, Event, Member
from leaderboards.events.telling import entry_news
from leaderboards.models import Attempt, Challenge
from leaderboards.services import tidy_name

MAX_NAME = 40
MAX_SIZE = 8


def named(event: Event, name: str) -> Entrant | None:
    key = name_key(" ".join(name.split()))
    teams = event.entrants.exclude(invite="").exclude(name="")
    return next((team for team in teams if name_key(team.name) == key), None)


def member_named(director: User, event: Event, name: str) -> Member:
    """By a team's name, or a player's. An outsider who guesses a child's learns nothing.

    Staff can name a child, since the admin and the fair-play queue send them here with the name.
    """

    def is_known(child_club: str) -> bool:
        return not child_club or director.is_staff or is_insider(director, child_club)

    team = named(event, name)
    if team and is_known(team.child_club) and (first := team.members.order_by("pk").first()):
        return first
    member = event.members.filter(user__name_key=name_key(name.replace("\0", "").strip())).first()
    if member is None or not is_known(member.user.child_club):
        raise NotFound("no-such-entrant", _("“%(name)s” is not in this event.") % {"name": name})
    return member


def inviting(event: Event, invite: str) -> Entrant | None:
    if not invite:
        return None
    teams = event.entrants.exclude(invite="").exclude(name="").order_by()
    given = invite.encode(errors="replace")
    for pk, known in teams.values_list("pk", "invite"):
        if compare_digest(given, known.encode()):
            return teams.filter(pk=pk).first()
    return None


def found(event: Event, name: str) -> Entrant:
    name = tidy_name(name, MAX_NAME)
    require_free(event, name)
    return event.entrants.create(name=name, invite=new_id())


def require_free(event: Event, name: str) -> None:
    if named(event, name):
        raise Conflict("team-name-taken", _("Another team in this event has that name."))


def sign(team: Entrant, user: User) -> None:
    Door(team.event).check(user)
    if team.disqualified:
        raise Conflict("disqualified", _("%(name)s is disqualified.") % {"name": team})
    if team.members.count() >= team.event.team_size:
        raise Conflict("team-full", _("That team is full."))
    team.members.create(event=team.event, user=user)
    team.event.removals.filter(user=user).delete()


def release(member: Member) -> None:
    """A team is named after its founder by default, and then after whoever is next."""
    team = member.entrant
    member.delete()
    entry_news.went_out(team.event, [member.user_id])
    if name_key(team.name) == member.user.name_key:
        free = (name for name in team.roster if not named(team.event, name))
        team.name = next(free, team.name)
        team.save(update_fields=["name"])


def drop(member: Member) -> None:
    """Take someone off their team. It gets a new link, since they have the old one."""
    team, who = member.entrant, {"name": member.user.shown_name}
    if team.members.count() == 1:
        detail = _("%(name)s is the team's only player. Withdraw the team instead.")
        raise Conflict("last-member", detail % who)
    if counts_for_team(member):
        detail = _("%(name)s has played for the team, and its results rest on that.")
        raise Conflict("member-has-played", detail % who)
    release(member)
    team.invite = new_id()
    team.save(update_fields=["invite"])
    entry_news.went_out(team.event, [member.user_id], notices.DROPPED)


def line_up(team: Entrant) -> list[Member]:
    """The founder first."""
    return list(team.members.select_related("user").order_by("-user__is_active", "pk"))


def founder(team: Entrant) -> Member | None:
    """Its member of longest standing, so that a team never lacks one."""
    return team.members.filter(user__is_active=True).order_by("pk").first()


def counts_for_team(member: Member) -> bool:
    """Whether the team would lose a result with this member."""
    event = member.event
    played = Attempt.objects.filter(user=member.user, challenge__board__round__event=event)
    return event.is_over or (event.is_season and event.has_started) or played.exists()


def has_played(team: Entrant) -> bool:
    """From its first table on, only a director can change a team's roster."""
    boards = Attempt.objects.filter(challenge__board__round__event=team.event)
    return boards.filter(user__in=team.members.values("user")).exists()


def table_of(team: Entrant, board: Challenge) -> Game | None:
    attempt = board.attempts.filter(user__in=team.members.values("user")).first()
    return attempt.game if attempt else None


def vet_seat(entrant: Entrant, board: Challenge, team_game: Game | None) -> None:
    """A team has one table on a board, and only its own members sit at it."""
    if not entrant.is_team:
        if team_game:
            raise Forbidden("not-for-teams", _("This event is for single players."))
        return
    if team_game is None:
        raise Forbidden("teams-only", _("This board is played as a team, at a shared table."))
    if entrant.members.filter(user=board.seed_typed_by_id or 0).exists():
        raise Forbidden("own-seed", _("A member of your team chose this seed."))
    strangers = team_game.attempts.exclude(user__in=entrant.members.values("user"))
    if strangers.exists():
        raise Forbidden("other-team", _("That table is another team's."))
    if table_of(entrant, board) not in (None, team_game):
        raise Conflict("team-has-table", _("Your team already has a table on this board."))
