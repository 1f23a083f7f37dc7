import secrets
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.test import override_settings

from accounts.models import User
from leaderboards.demo.cast import NAMES
from leaderboards.demo.story import Story
from leaderboards.models import Attempt

MOST_DAYS = 60


class Command(BaseCommand):
    help = "Fill an empty site with demo accounts, whose dailies and events bots play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=7, help="of past dailies (default: 7)")

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        # All or nothing, and no worker meets the past half made. The cast has no mail.
        with transaction.atomic(), override_settings(REQUIRE_VERIFIED_EMAIL=False):
            _require_empty_site()
            story = Story(days, self._say)
            story.tell()
            player, password = story.players[0].user, secrets.token_urlsafe(9)
            for user in (player, story.director):
                user.set_password(password)
                user.save()
        self.stdout.write(
            f"\nThe site has {Attempt.objects.count()} games. Start it with `fiweb serve`.\n"
            f"Sign in as {player} to play, or as {story.director} to direct.\n"
            f"Password for both: {password}"
        )

    def _say(self, step: str) -> None:
        self.stdout.write(f"{Attempt.objects.count():4} games so far; next: {step}")
        self.stdout.flush()


def _require_empty_site() -> None:
    advice = "Nothing was changed. For a demo, set FIWEB_DATA_DIR to a new folder."
    if taken := User.objects.filter(name_key__in=NAMES).first():
        raise CommandError(f"This site already has the account {taken}. {advice}")
    if Attempt.objects.filter(is_bot=False).exists():
        raise CommandError(f"People have played ranked games on this site. {advice}")
