from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import IntegrityError

from accounts.models import User
from accounts.names import NAME_TAKEN, name_key, validate_name
from accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for NAME, creating the user if there is none."
    requires_system_checks = []  # they would load every view

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--staff", action="store_true", help="make the user staff as well")
        parser.add_argument(
            "--read-only", action="store_true", help="make a token that can change nothing"
        )

    def handle(self, *args: Any, name: str, staff: bool, read_only: bool, **options: Any) -> None:
        people = User.objects.filter(kind=User.Kind.PERSON)
        user = people.filter(name_key=name_key(name)).first() if name.isprintable() else None
        user = user or _create(name)
        if not user.can_sign_in:
            raise CommandError(f"{user} has been deactivated, so a token would not work.")
        if staff:
            user.is_staff = True
            user.save(update_fields=["is_staff"])
        self.stdout.write(issue_token(user, "fiweb token", read_only=read_only))


def _create(name: str) -> User:
    try:
        validate_name(name)
        User(username=name).validate_name_is_free()
        return User.objects.create_user(name)
    except ValidationError as error:
        raise CommandError(error.messages[0]) from None
    except IntegrityError:
        raise CommandError(NAME_TAKEN) from None
