"""Reads who_may.txt."""

import re
from dataclasses import dataclass
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from django.urls import resolve

from tests.security.world import CAST, MEMBERS

GROUPS = {"everyone": CAST, "members": MEMBERS, "nobody": (), **{name: [name] for name in CAST}}


@dataclass(frozen=True)
class Row:
    method: str
    path: str
    allowed: frozenset = frozenset()
    body: str = ""
    is_read: bool = False
    is_idle: bool = False
    stores: frozenset = frozenset()

    def __str__(self):
        return f"{self.method} {self.path} {self.body[:60]}".strip()

    @property
    def is_api(self):
        return self.path.startswith("/api/")

    @property
    def match(self):
        return resolve(urlsplit(self.path).path)


def _sections():
    text = Path(__file__).with_name("who_may.txt").read_text()
    _legend, *parts = re.split(r"^== (.*)$", text, flags=re.MULTILINE)
    return {
        title: [line for line in lines.splitlines() if line and not line.startswith("#")]
        for title, lines in zip(parts[::2], parts[1::2], strict=True)
    }


SECTIONS = _sections()


def rows_of(world, *sections):
    lines = [line for section in sections or SECTIONS for line in SECTIONS[section]]
    return [row for line in lines for row in _rows(Template(line).substitute(world.names))]


def _rows(line):
    request, who, *rest = re.split(r"  +", line)
    methods, paths = request.split(" ")
    note = rest.pop().strip("[]").split() if rest and rest[-1].startswith("[") else []
    allowed = set()
    for word in who.split():
        allowed = allowed - {word[1:]} if word[0] == "-" else allowed | {*GROUPS[word]}
    for path in _spelled_out(paths):
        for method in methods.split("+"):
            notes = {"is_idle": note == ["idle"], "stores": frozenset(note[1:])}
            yield Row(method, path, frozenset(allowed), "".join(rest), "GET" in methods, **notes)


def _spelled_out(path):
    """/a/{b,c}/ is /a/b/ and /a/c/."""
    if not (choice := re.search(r"{(.*?)}", path)):
        return [path]
    options = (path.replace(choice[0], option, 1) for option in choice[1].split(","))
    return [whole for option in options for whole in _spelled_out(option)]
