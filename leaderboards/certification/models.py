from django.db import models

from games.models import StoredSetup


class Trial(StoredSetup):
    """A bot's try at a seed for a day to come. It is no game and no challenge, so nothing shows it.

    It becomes the daily, and is deleted, when its day begins.
    """

    day = models.DateField(unique=True)
    level = models.CharField(max_length=10)
    moves = models.JSONField(default=list, editable=False)
    has_escaped = models.BooleanField(default=False)
    seeds_tried = models.PositiveSmallIntegerField(default=1)

    def __str__(self) -> str:
        return f"Trial for {self.day}"
