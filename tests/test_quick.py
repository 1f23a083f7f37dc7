import subprocess
import sys

import pytest

from tests.migrated import ROOT

pytestmark = pytest.mark.slow

SAMPLE = """
import contextlib, subprocess, sys, pytest

def test_plain(): pass

def test_looking_for_the_compiler():
    from games.bots import playable_levels
    playable_levels()

@pytest.mark.slow
def test_marked(): pass

@pytest.mark.slow(after=1)
@pytest.mark.parametrize("case", range(3))
def test_many_cases(case):
    assert case == 0

def test_with_a_browser(browser): pass

def test_process():
    subprocess.run([sys.executable, "-c", ""])

def test_compiler_whose_refusal_is_caught():
    with contextlib.suppress(BaseException):
        from games.bots import warm_up
        warm_up("captain")
"""


def test_it_leaves_out_slow_tests_and_fails_those_that_are_not_marked(tmp_path):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    (tmp_path / "test_unread.py").write_text("pytestmark = pytest.mark.slow\n1 / 0")
    options = ["-ptests.quick", "-pno:django", "-pno:schemathesis", "--quick", "--tb=line"]
    command = [sys.executable, "-m", "pytest", *options, f"--rootdir={tmp_path}", tmp_path]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert "2 failed, 3 passed, 4 deselected" in printed
    assert "can't start a process" in printed
    assert "can't load the compiler" in printed
