from typing import Any

from django.core.management.base import BaseCommand

from leaderboards.ratings import ledger
from leaderboards.ratings.models import Contest, Rating


class Command(BaseCommand):
    help = "Derive every rating afresh from the results. Safe on a running site."

    def handle(self, *args: Any, **options: Any) -> None:
        ledger.want_everything()
        total = Contest.objects.count()
        for contest in ledger.rate_owed():
            self.stdout.write(f"{total - Contest.objects.owed().count()}/{total} {contest}")
        self.stdout.write(f"Players with a rating: {Rating.objects.count()}.")
