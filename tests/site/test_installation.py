"""What every installation must do. .ci/run repeats this on the wheel, through FIWEB_UNDER_TEST."""

import json
import re
import subprocess
import sys

import polib
import pytest

from fiweb.i18n.extraction import catalogue_path
from tests.servers import ROOT, Site
from tests.site.playing import attempt_today, play_out, ranked_row

MAKE_BOT = """
from leaderboards.botladder import accounts
print(accounts.replace_token(accounts.create_bot(User.objects.create_user("anna"), "robo")))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With nothing rigged, unlike the one that other modules share."""
    with Site(tmp_path_factory.mktemp("site")).migrated() as running:
        yield running
    assert "Traceback" not in running.log, running.log


def test_the_front_page_and_its_static_files_are_served(site):
    status, page = site.request("GET", "/")
    files = re.findall(r'(?:href|src)="(/static/[^"#]+)', page.decode())
    assert status == 200
    assert {site.request("GET", path)[0] for path in set(files)} == {200}


def test_the_translations_are_served(site):
    _, page = site.request("GET", "/", headers={"Accept-Language": "fi"})
    entry = polib.pofile(str(catalogue_path("fi"))).find("Skip to the content")
    assert entry.translated()
    assert entry.msgstr in page.decode()


def test_a_ranked_game_is_played_to_its_end(site):
    token = site.run("token", "ada")
    challenge, game = attempt_today(site, token)
    game = play_out(site, game, token)
    assert game["status"] == "finished"
    assert ranked_row(site, challenge, "ada") == {"rank": 1, "score": game["position"]["score"]}


def test_a_finished_game_replays_from_its_record(site):
    token = site.run("token", "bo")
    setup = {"difficulty": "novice", "roles": ["pilot", "diver"], "seed": "first"}
    game = play_out(site, site.api("games/", setup, token)[1], token)
    _, record = site.api(f"games/{game['id']}/record/", token=token)
    replayed = json.loads(site.attempt("replay", "-", input=json.dumps(record)).stdout)
    assert replayed == game["position"]
    assert len(record["moves"]) > 10


def test_the_client_in_the_docs_plays_on_the_ladder(site):
    manual = (ROOT / "docs/your-own-bot.md").read_text(encoding="utf-8")
    (client,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(client.splitlines()) < 50
    # -S leaves only the standard library.
    command = [sys.executable, "-S", "-c", client, site.url, site.python(MAKE_BOT), "2"]
    scores = [int(line.split()[-1]) for line in subprocess.check_output(command).splitlines()]
    (row,) = [row for row in site.api("bot-ladder/")[1]["results"] if row["name"] == "robo"]
    assert (row["games"], row["points"]) == (2, sum(scores))
    assert len(scores) == 2
