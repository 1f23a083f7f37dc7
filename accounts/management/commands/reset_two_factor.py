from argparse import ArgumentParser
from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management import BaseCommand, CommandError

from accounts.models import User
from accounts.names import name_key


class Command(BaseCommand):
    help = "Remove NAME's authenticator app, passkeys and recovery codes, after they lost them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.filter(name_key=name_key(name)).first() if name.isprintable() else None
        if user is None:
            raise CommandError(f"Nobody is called {name!r}.")
        removed, _ = Authenticator.objects.filter(user=user).delete()
        outcome = "can now sign in with their password alone" if removed else "has no second factor"
        self.stdout.write(f"{user} {outcome}.")
