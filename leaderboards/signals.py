"""Where events and ratings join in. Each is sent inside a transaction that locks the challenge."""

from django.dispatch import Signal

# `challenge` and `user`, before a person's attempt is made. A receiver raises a Refusal to veto
# it, or returns a datetime to give it a deadline before the close. For a member of a team,
# `team_game` is the table at which they are taking a seat, and its deadline stays.
attempt_starting = Signal()

# `attempt`, when its result is first recorded, and again if it is amended or about to be deleted.
# `attempt.score` is None if it counts nowhere. If `attempt.challenge.settled_at` is set, whatever
# was built on that challenge is now out of date.
result_recorded = Signal()

# `challenge`, exactly once, after its close, when every attempt has been recorded.
challenge_settled = Signal()
