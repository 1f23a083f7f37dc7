"""Starting a race, opening the bot's game after it, and a player's tally."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import house_bot
from fiweb.celery import enqueue
from fiweb.refusals import Refusal
from games import bots, services, thinking
from games.engine import Move, Setup
from games.models import Game
from games.races.models import Race
from games.races.tasks import run_bot

RACES_AN_HOUR = 20
MOST_RUNNING = 20  # of captain's games on the whole site, since anyone can become a new guest


@dataclass(frozen=True)
class Tally:
    level: str
    won: int = 0
    tied: int = 0
    lost: int = 0


@transaction.atomic
def start_race(player: User, level: str, setup: Setup) -> Game:
    """`setup` must have a fresh secret seed: on any other, the bot could scout a sealed island."""
    since = timezone.now() - timedelta(hours=1)
    recent = Game.objects.played_by(player).filter(origin=Game.Origin.RACE, created_at__gt=since)
    if recent.count() >= RACES_AN_HOUR:
        detail = _("You can start {limit} races an hour. Finish one of yours, or try again later.")
        raise Refusal("too-many-races", detail.format(limit=RACES_AN_HOUR))
    running = Race.objects.filter(level=level, bot_score=None)
    if level == thinking.COMPILED_LEVEL and running.count() >= MOST_RUNNING:
        raise Refusal("coach-busy", _("Many people are waiting for captain. Try again shortly."))
    game = services.create_game(setup, player, origin=Game.Origin.RACE, seed_is_secret=True)
    Race.objects.create(game=game, level=level)
    enqueue(run_bot, game.pk)
    return game


@transaction.atomic
def open_bot_game(race: Race) -> Game:
    """The bot's side as a game like any other, made when it is first wanted."""
    race = Race.objects.select_for_update().get(pk=race.pk)
    if not race.is_decided:
        raise Refusal("race-running", _("The bot's game opens when you have both finished."))
    if race.bot_game is None:
        moves = map(Move.parse, race.bot_moves)
        race.bot_game = services.create_game(race.game.setup, house_bot(race.level), moves=moves)
        race.save(update_fields=["bot_game"])
    return race.bot_game


def tallies(player: User) -> list[Tally]:
    """By level. A race that was given up before its first card counts for nothing."""
    games = Game.objects.played_by(player).filter(ended_at__isnull=False, fixed_moves__gt=0)
    rows = (
        Race.objects.filter(game__in=games, bot_score__isnull=False)
        .values_list("level")
        .annotate(
            won=Count("pk", filter=Q(bot_score__lt=F("game__score"))),
            tied=Count("pk", filter=Q(bot_score=F("game__score"))),
            lost=Count("pk", filter=Q(bot_score__gt=F("game__score"))),
        )
    )
    found = {row[0]: Tally(*row) for row in rows}
    return [found.get(level, Tally(level)) for level in bots.LEVELS] if found else []
