import re
import subprocess
import sys

from tests.servers import ROOT

MAKE_BOT = """
from leaderboards.botladder import accounts
print(accounts.replace_token(accounts.create_bot(User.objects.create_user("anna"), "robo")))
"""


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
