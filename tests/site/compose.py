"""Reads docker-compose.yml as Compose would, for the little of its syntax that the file uses."""

import re

import yaml

from tests.servers import ROOT

VARIABLE = re.compile(r"\$\{(\w+):([-?])([^}]*)\}")


def services(dot_env):
    def fill(match):
        name, kind, default = match.groups()
        return dot_env[name] if kind == "?" else dot_env.get(name, default)

    text = VARIABLE.sub(fill, (ROOT / "docker-compose.yml").read_text())
    found = yaml.safe_load(text)["services"]
    for service in found.values():
        asked = service.get("environment", {})
        given = {name: value or dot_env.get(name) for name, value in asked.items()}
        service["given"] = {name: value for name, value in given.items() if value}
    return found
