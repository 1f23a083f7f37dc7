from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import authentication_step_completed

        from accounts.sessions import forget_login

        authentication_step_completed.connect(forget_login)
