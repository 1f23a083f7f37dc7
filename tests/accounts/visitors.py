"""What a visitor does on the account pages."""

from django.contrib.auth import SESSION_KEY

from accounts.models import User

PASSWORD = "low tide 42"
NO_TOKENS = {"api_tokens-TOTAL_FORMS": 0, "api_tokens-INITIAL_FORMS": 0}  # in the admin's form


def register(client, name, **more):
    form = {"username": name, "email": "new@example.com", "password1": PASSWORD, **more}
    return client.post("/accounts/signup/", form)


def sign_in(client, login, **more):
    return client.post("/accounts/login/", {"login": login, "password": PASSWORD, **more})


def signed_in_as(client):
    user = User.objects.filter(pk=client.session.get(SESSION_KEY)).first()
    return user and user.username
