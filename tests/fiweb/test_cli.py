import json
import re
import tomllib

import pytest
from packaging.requirements import Requirement

from fiweb.cli import main
from tests.servers import ROOT, Site

RECORD = {"rules": 1, "seed": "a", "difficulty": "novice", "roles": ["pilot", "diver"]}


def test_replay_prints_every_position_and_makes_no_data_folder(tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps({**RECORD, "moves": ["pilot draw"]}))
    site = Site(tmp_path)
    first, last = site.run("replay", "--every", path).splitlines()
    assert first != last == site.run("replay", path)
    assert not site.data_dir.exists()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (json.dumps({**RECORD, "moves": ["diver draw"]}), 'Move 1, "diver draw": It is the Pilot'),
        (" " * 2_000_000, "The file is larger than the limit of 1 MB"),
        (None, "No such file"),
    ],
    ids=["illegal", "large", "missing"],
)
def test_replay_names_the_file_and_the_fault(tmp_path, capsys, content, reason):
    path = tmp_path / "game.json"
    if content:
        path.write_text(content)
    assert main(["replay", str(path)]) == 1
    assert capsys.readouterr().err.startswith(f"{path}: {reason}")


def test_the_lock_files_cover_the_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    site, tools = project["project"]["dependencies"], project["dependency-groups"]["dev"]
    for name, wanted in [("requirements.lock", site), ("requirements-dev.lock", site + tools)]:
        lock = (ROOT / name).read_text()
        assert "://" not in lock
        pins = dict(re.findall(r"^([\w.-]+)==(\S+)", lock, re.MULTILINE))
        for requirement in map(Requirement, wanted):
            assert requirement.name in pins, "Run .ci/lock."
            assert pins[requirement.name] in requirement.specifier, "Run .ci/lock."
