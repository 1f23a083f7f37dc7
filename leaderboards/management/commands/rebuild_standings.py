from typing import Any

from django.core.management.base import BaseCommand

from leaderboards import results, standings
from leaderboards.models import Challenge


class Command(BaseCommand):
    help = "Derive every leaderboard afresh from the attempts. Safe on a running site."

    def handle(self, *args: Any, **options: Any) -> None:
        challenges = list(Challenge.objects.announced().order_by("closes_at"))
        for number, challenge in enumerate(challenges, start=1):
            results.recount(challenge.pk)
            self.stdout.write(f"{number}/{len(challenges)} {challenge}")
        standings.build_stale()
        self.stdout.write("Weeks, months and all time are rebuilt.")
