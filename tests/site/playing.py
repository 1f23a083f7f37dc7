"""Playing on a real site through its API."""

from tests.servers import wait_until

SIGN_UP = """
from django.test import Client
from accounts.tokens import issue_token
client, user = Client(), User.objects.create_user({name!r})
client.force_login(user)
print(issue_token(user, "tests"), "sessionid=" + client.cookies["sessionid"].value)
"""


def sign_up(site, name):
    """A new user's API token, and the cookie of their session."""
    return site.python(SIGN_UP.format(name=name)).split()


def attempt_today(site, token):
    _, challenge = site.api("challenges/today/")
    status, game = site.api(f"challenges/{challenge['id']}/attempt/", {}, token)
    assert status == 201, game
    return challenge, game


def move_once(site, game, token):
    """Draw if that is allowed, so that the island soon sinks."""
    legal = game["position"]["legal"]
    move = next((move for move in legal if move.endswith(" draw")), legal[0])
    asked = {"version": game["version"], "move": move}
    status, after = site.api(f"games/{game['id']}/moves/", asked, token)
    assert status == 200, after
    return after


def play_out(site, game, token):
    while game["status"] == "playing":
        game = move_once(site, game, token)
    return game


def ranked_row(site, challenge, name):
    """The player's rank and score, once a worker has entered them."""

    def row():
        rows = site.api(f"challenges/{challenge['id']}/leaderboard/")[1]["results"]
        return next((row for row in rows if row["name"] == name), None)

    found = wait_until(row, "the result")
    return {"rank": found["rank"], "score": found["score"]}
