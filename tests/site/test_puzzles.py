"""The real slow worker, with the real search."""

from fiweb.db.ids import id_from
from games.bots.puzzles.collection import Found
from games.engine import Move
from games.engine.steps import steps_of
from tests.records import recorded
from tests.servers import Site, wait_until

GAME = "escape-from-flooded-landing"
STORE = f"""
from accounts.tokens import issue_token
from tests.records import stored
stored({GAME!r}, user := User.objects.create_user("ann"))
print(issue_token(user, "tests"))
"""


def test_a_games_last_turn_is_mined_and_its_own_escape_solves_it(tmp_path):
    record = recorded(GAME)
    steps = steps_of(record.setup, [Move.parse(move) for move in record.moves])
    last = [step for step in steps if step.before.turn == steps[-1].before.turn]
    path = f"puzzles/{id_from(Found(last[0].before, [], 0).digest)}/"

    site = Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.site.rigged.mining")
    with site.migrated():
        assert site.api(path)[0] == 404
        token = site.python(STORE)
        wait_until(lambda: site.api(path)[0] == 200, "the puzzle", every=1)
        _, verdict = site.api(f"{path}attempt/", {"moves": [str(s.move) for s in last]}, token)
    assert (verdict["solved"], "escape" in verdict["themes"]) == (True, True)
    assert "Traceback" not in site.log, site.log
