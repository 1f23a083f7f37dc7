from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone, translation

from fiweb.celery import app, carrying_on, enqueue
from games import services
from games.models import Game, Seat
from games.together import bot_seats, clock

LATE = timedelta(seconds=5)
# Beyond this, a wait is left to the sweep rather than held in a worker's memory.
LONGEST_DELAY = timedelta(seconds=30)


@app.task
def play_bots(game_id: str, version: int) -> None:
    current = Game.objects.filter(pk=game_id, version=version, status=Game.Status.PLAYING)
    game = current.first()
    if game and (later := bot_seats.step(game)):
        current.update(bots_due_at=later)
        if (delay := later - timezone.now()) <= LONGEST_DELAY:
            enqueue(play_bots, game_id, version, delay=delay)


@app.task
def mail_turn(seat_id: int) -> None:
    # Claimed before it is sent: a reminder lost to a crash is better than one sent for ever.
    if not Seat.objects.filter(pk=seat_id, mail_owed=True).update(mail_owed=False):
        return
    seat = Seat.objects.select_related("user", "game").get(pk=seat_id)
    if seat.user and seat.user.email and seat in clock.awaited_seats(seat.game):
        with translation.override(seat.user.language or settings.LANGUAGE_CODE):
            subject = translation.gettext("Your turn on the island")
            context = {"url": seat.mail_site.rstrip("/") + seat.game.get_absolute_url()}
            body = render_to_string("together/your_turn.txt", context)
        send_mail(f"fiweb: {subject}", body, None, [seat.user.email])


@app.task
def sweep() -> None:
    """Queue what a lost task still owes, and end the tables that everyone has left standing."""
    now = timezone.now()
    running = Game.objects.shared_and_running()
    for game_id, version in running.filter(bots_due_at__lt=now - LATE).values_list("pk", "version"):
        running.filter(pk=game_id, version=version).update(bots_due_at=now)
        enqueue(play_bots, game_id, version)
    for seat_id in Seat.objects.filter(mail_owed=True).values_list("pk", flat=True):
        enqueue(mail_turn, seat_id)
    for pace, patience in clock.ABANDONED_AFTER.items():
        # A table with a deadline, such as a team's on a challenge, ends at that instead.
        abandoned = running.filter(pace=pace, deadline=None, waiting_since__lt=now - patience)
        for game_id in list(abandoned.values_list("pk", flat=True)):
            with carrying_on(), transaction.atomic():
                game = abandoned.select_for_update().filter(pk=game_id).first()
                if game and not clock.is_running(game):
                    services.set_status(game, Game.Status.EXPIRED, now)
