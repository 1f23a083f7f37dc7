"""Every form in who_may.txt, sent twice, and every form on every page."""

import re
from dataclasses import replace

import pytest

from tests.security.table import rows_of
from tests.security.visits import Visitor
from tests.security.world import CAST

pytestmark = pytest.mark.slow

POSTED_FORM = re.compile(r"<form[^>]*\smethod=\"post\".*?</form>", re.DOTALL | re.IGNORECASE)
# They send the game's version, which makes a repeat harmless, and answer with the board.
MOVES = {"puzzle", "role_lesson", "play", "hint"}
# A script sends it and gets JSON. A repeat replaces the browser's one subscription.
NO_FORMS = {"push_on"}


def forms_of(world):
    for row in rows_of(world):
        is_form = row.method == "POST" and not (row.is_read or row.is_idle or row.is_api)
        if is_form and row.allowed and row.match.view_name not in MOVES | NO_FORMS:
            yield replace(row, body=f"{row.body}&once=key"), max(row.allowed, key=CAST.index)


def test_every_form_acts_once_and_answers_a_repeat_as_it_did_the_first(world):
    visitor, faults, tried = Visitor(world), [], 0
    for row, who in forms_of(world):
        first, repeat = visitor.visit_twice(row, who)
        tried += 1
        if not first.changed or first.response.status_code != 302:
            faults.append(f"{row}: did not act and redirect ({first})")
        elif repeat.changed or repeat.response.get("Location") != first.response.url:
            faults.append(f"{row}: {first}, and then {repeat}")
    assert not faults, "\n".join(faults)
    assert tried > 80


def test_every_form_on_every_page_has_a_key_of_its_own(world):
    visit, keys = Visitor(world).visit, []
    for row in rows_of(world):
        if row.method == "GET" and row.allowed and not row.is_api:
            for form in POSTED_FORM.findall(visit(row, max(row.allowed, key=CAST.index)).content):
                found = re.findall(r'name="once" value="([^"]+)"', form)
                assert len(found) == 1, f"{row}: {form[:200]}"
                keys += found
    assert len(set(keys)) == len(keys) > 200
