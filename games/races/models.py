from django.db import models
from django.utils import timezone

from games.models import Game


class Race(models.Model):
    """The bot's moves stay here, where no page or API looks, until both games have ended."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="race")
    level = models.CharField(max_length=10)
    bot_moves = models.JSONField(default=list, editable=False)
    bot_score = models.PositiveIntegerField(null=True)  # once the bot has finished
    bot_game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    had_stand_in = models.BooleanField(default=False)
    is_warming_up = models.BooleanField(default=False)  # the worker is still compiling `captain`
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["queued_at"], condition=models.Q(bot_score=None), name="race_owed")
        ]

    def __str__(self) -> str:
        return f"{self.game_id} against {self.level}"

    @property
    def is_decided(self) -> bool:
        return self.game.has_ended and self.bot_score is not None
