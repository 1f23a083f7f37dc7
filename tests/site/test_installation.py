"""What every installation must do. .ci/run repeats this on the wheel, through FIWEB_UNDER_TEST."""

import re

import polib

from fiweb.extraction import catalogue_path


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


def test_a_move_is_played(site):
    token = site.run("token", "ada")
    setup = {"difficulty": "novice", "roles": ["pilot", "diver"], "seed": "first"}
    _, game = site.api("games/", setup, token)
    move = {"version": game["version"], "move": "pilot draw"}
    status, after = site.api(f"games/{game['id']}/moves/", move, token)
    assert status == 200, after
    assert after["version"] > game["version"]
