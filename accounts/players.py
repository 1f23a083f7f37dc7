"""Who is playing: the signed-in user, this browser's guest, or one of the site's bots."""

from typing import Any, cast

from django.contrib.auth import user_logged_in
from django.contrib.auth.hashers import make_password
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from fiweb.db.ids import new_id
from fiweb.hooks import call_in_order
from fiweb.http import rate_limits

GUEST_KEY = "guest"

# What a guest who signs in takes along. Games come before what hangs on them, as their locks do.
HAND_OVER = [
    "games.guests.lead_back_to_their_game",  # while the seats are still the guest's
    "leaderboards.duels.players.hand_over",
    "games.services.hand_over_seats",
    "games.chat.services.hand_over",
    "games.coach.services.hand_over",
    "games.puzzles.services.hand_over",
    "accounts.notifications.services.hand_over",  # once their blocks have come along
    "games.multiplayer.children.after_hand_over",
    "games.multiplayer.suspensions.after_hand_over",
]

# Sent with `guest` and `user` after that, just before the guest is deleted.
guest_signed_in = Signal()


def member(request: HttpRequest) -> User:
    """The user, in a view that requires signing in."""
    return cast(User, request.user)


def viewer(request: HttpRequest) -> User | None:
    """The user who is signed in, in a view to which a guest is nobody."""
    return request.user if request.user.is_authenticated else None


def current_player(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else _guest(request)


def current_or_new_player(request: HttpRequest) -> User:
    player = current_player(request)
    if player is None:
        rate_limits.spend("guests", rate_limits.address_of(request))
        player = User.objects.create_user(f"guest:{new_id()}", kind=User.Kind.GUEST)
        request.session[GUEST_KEY] = player.pk
        rate_limits.note_network(request, player.pk)
    return player


def house_bot(level: str) -> User:
    bot, _ = User.objects.get_or_create(
        name_key=level,
        kind=User.Kind.HOUSE_BOT,
        defaults={"username": level, "password": make_password(None)},
    )
    return bot


def _guest(request: HttpRequest) -> User | None:
    pk = request.session.get(GUEST_KEY)
    guest = User.objects.filter(pk=pk, kind=User.Kind.GUEST).first() if pk else None
    if guest:
        rate_limits.note_network(request, guest.pk)
    return guest


@receiver(user_logged_in)
def _absorb_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := _guest(request):
        call_in_order(HAND_OVER, guest, user)
        guest_signed_in.send(sender=User, guest=guest, user=user)
        guest.delete()
        del request.session[GUEST_KEY]


def note_tutorial_done(user: User) -> None:
    """A club's organisers see it."""
    User.objects.filter(pk=user.pk, tutorial_done_at=None).update(tutorial_done_at=timezone.now())
