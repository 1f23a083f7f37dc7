from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.players import guest_signed_in
        from games.services import hand_over_seats
        from games.signals import game_changed
        from games.together.flow import keep_going

        guest_signed_in.connect(hand_over_seats)
        game_changed.connect(keep_going)
