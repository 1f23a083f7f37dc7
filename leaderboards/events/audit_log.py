"""The audit log's rows, and the actions that it knows. `desk/audit.py` writes it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from leaderboards.models import Challenge

USER = settings.AUTH_USER_MODEL


class Action(models.TextChoices):
    PUBLISH = "publish", gettext_lazy("Published the event")
    EDIT = "edit", gettext_lazy("Changed the settings")
    START = "start", gettext_lazy("Started a round early")
    PAUSE = "pause", gettext_lazy("Paused play")
    RESUME = "resume", gettext_lazy("Resumed play")
    EXTEND = "extend", gettext_lazy("Added minutes to the clock")
    SHORTEN = "shorten", gettext_lazy("Ended a round early")
    CANCEL = "cancel", gettext_lazy("Cancelled the event")
    JOIN = "join", gettext_lazy("Joined an event that they direct")
    ENTER = "enter", gettext_lazy("Added an entrant")
    REMOVE = "remove", gettext_lazy("Withdrew an entrant")
    DROP = "drop", gettext_lazy("Took a player off a team")
    SEED = "seed", gettext_lazy("Changed the seeding")
    SWAP = "swap", gettext_lazy("Moved an entrant to another match")
    BYE_FULL = "bye-full", gettext_lazy("Gave a bye of 1 point")
    BYE_HALF = "bye-half", gettext_lazy("Gave a bye of ½ point")
    BYE_ZERO = "bye-zero", gettext_lazy("Gave a bye without points")
    BYE_BACK = "bye-back", gettext_lazy("Took a bye back")
    DECLINE = "decline", gettext_lazy("Turned a latecomer down")
    ANSWER = "answer", gettext_lazy("Answered a call")
    CHECK_IN = "check-in", gettext_lazy("Checked an entrant in")
    ANNOUNCE = "announce", gettext_lazy("Made an announcement")
    IMPORT = "import", gettext_lazy("Imported entrants")
    ADJUST = "adjust", gettext_lazy("Adjusted a score")
    DISQUALIFY = "disqualify", gettext_lazy("Disqualified a player")
    REINSTATE = "reinstate", gettext_lazy("Reinstated a player")
    VOID = "void", gettext_lazy("Voided a board")
    RESTORE = "restore", gettext_lazy("Restored a board")
    SITE = "site", gettext_lazy("Changed the site's settings")
    SUSPEND = "suspend", gettext_lazy("Suspended an account")
    LIFT = "lift", gettext_lazy("Lifted a suspension")
    GONE = "gone", gettext_lazy("An account was deleted during its suspension")
    POST_NEWS = "post-news", gettext_lazy("Posted news")
    EDIT_NEWS = "edit-news", gettext_lazy("Changed news")
    DROP_NEWS = "drop-news", gettext_lazy("Removed news")
    PLAN_DAILY = "plan-daily", gettext_lazy("Planned a daily")
    # In Django's admin:
    DELETE = "delete", gettext_lazy("Deleted an attempt")
    END = "end", gettext_lazy("Ended a game")
    MOVE_CLOSE = "move-close", gettext_lazy("Moved the close by minutes")
    ERASE = "erase", gettext_lazy("Deleted a player's account")


class LogEntry(models.Model):
    """The audit log of an event, or with no event, of the site and its challenges."""

    event = models.ForeignKey("events.Event", models.CASCADE, "log", null=True, blank=True)
    challenge = models.ForeignKey(Challenge, models.SET_NULL, "+", null=True, blank=True)
    actor = models.ForeignKey(USER, models.SET_NULL, "+", null=True)
    action = models.CharField(max_length=10, choices=Action)
    subject = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    amount = models.IntegerField(null=True, blank=True)
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.TextField(blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)  # of a suspension
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.get_action_display()
