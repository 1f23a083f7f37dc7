"""A program written against a release keeps working: its imports, its calls and its tasks."""

import inspect
import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest

from fiweb.celery import app
from fiweb.moved import MOVED, RENAMED
from tests.releases.sets import RELEASES
from tests.servers import ROOT

WITH_NAMES = [release for release in RELEASES if (release.folder / "names.txt").exists()]
REPLACED_BY_A_LIBRARY = {
    "fiweb.templatetags.remembering",  # Django's {% cache %}
}


def _older(name):
    """A task in a moved module still goes by the name that it was first released under."""
    module, _, task = name.partition(":")
    return [f"{old}.{task}" for old, new in MOVED.items() if new == module]


def fault(line):
    name, _, parameters = line.removesuffix(" task").removesuffix(")").partition("(")
    try:
        found = resolve_name(name) if ":" in name else import_module(name)
    except (ImportError, AttributeError) as error:
        return str(error)
    if line.endswith(" task") and not {name.replace(":", "."), *_older(name)} & set(app.tasks):
        return "a waiting message would find no task"
    if line.endswith(")"):
        then = parameters.split(",") if parameters else []
        now = [
            each
            for each in inspect.signature(found).parameters.values()
            if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        ]
        if [each.name for each in now if each.name in then] != then:
            return "has lost a parameter"
        if any(each.default is each.empty for each in now if each.name not in then):
            return "needs a new argument"
    return None


@pytest.mark.parametrize("release", WITH_NAMES, ids=lambda release: release.name)
def test_a_releases_names_still_work(release):
    lines = (release.folder / "names.txt").read_text().splitlines()
    kept = [line for line in lines if line not in REPLACED_BY_A_LIBRARY]
    assert {line: why for line in kept if (why := fault(line))} == {}


def test_an_old_name_gives_the_same_module():
    assert [old for old, new in MOVED.items() if import_module(old) is not import_module(new)] == []


def test_a_moved_package_gives_its_modules_under_their_old_names():
    program = "import django, fiweb; django.setup(); from games.together import manners as old"
    command = [sys.executable, "-c", f"{program}; print(old.__name__)"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert printed.strip() == MOVED["games.together.manners"]


def test_an_old_name_in_a_module_gives_the_same_object():
    for module, names in RENAMED.items():
        for old, new in names.items():
            today = resolve_name(new if ":" in new else f"{module}:{new}")
            assert resolve_name(f"{module}:{old}") is today
        assert not hasattr(import_module(module), "never_there")


def test_an_old_name_works_as_a_programs_first_import():
    program = "from fiweb.refusals import Refusal; from fiweb import ids; print(ids.__name__)"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.strip() == "fiweb.db.ids"
