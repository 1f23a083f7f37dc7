"""What has to be chosen before a game can start."""

import re
from dataclasses import dataclass

from games.engine.chance import normalise_seed, shuffle
from games.engine.errors import BadSetup
from games.engine.layouts import CLASSIC, Layout
from games.engine.pieces import PARTY_SIZES, Difficulty, Role
from games.engine.reading import read_choice


@dataclass(frozen=True)
class Setup:
    seed: str
    difficulty: Difficulty
    roles: tuple[Role, ...]
    layout: Layout = CLASSIC

    @classmethod
    def parse(
        cls,
        seed: object,
        difficulty: object,
        *,
        roles: object = None,
        players: object = None,
        layout: object = None,
    ) -> "Setup":
        """Check untrusted input. Without `roles`, the seed picks `players` of them."""
        seed = normalise_seed(seed)
        return cls(
            seed,
            read_choice(Difficulty, difficulty, BadSetup),
            roles_from_seed(seed, players) if roles is None else read_roles(roles),
            CLASSIC if layout is None else Layout.parse(layout),
        )

    def __repr__(self) -> str:
        # A set-up can end up in a log, and its seed may be sealed.
        return f"<Setup {self.difficulty} {'+'.join(self.roles)}>"


def roles_from_seed(seed: str, players: object) -> tuple[Role, ...]:
    if not isinstance(players, int) or players not in PARTY_SIZES:
        raise BadSetup("party-size")
    return shuffle(seed, "roles", Role)[:players]


def read_roles(names: object) -> tuple[Role, ...]:
    if isinstance(names, str):
        names = re.findall(r"[^\s,;+]+", names)
    if not isinstance(names, list | tuple):
        raise BadSetup("roles-not-a-list")
    roles = tuple(read_choice(Role, name, BadSetup) for name in names)
    if len(roles) not in PARTY_SIZES:
        raise BadSetup("party-size")
    for role in roles:
        if roles.count(role) > 1:
            raise BadSetup("role-repeated", role=role)
    return roles
