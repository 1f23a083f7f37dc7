from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "games.coach"

    def ready(self) -> None:
        from accounts.players import guest_signed_in
        from games.coach.services import hand_over

        guest_signed_in.connect(hand_over)
