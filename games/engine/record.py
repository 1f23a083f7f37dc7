"""A whole game as a file: its set-up and its moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.errors import BadRecord, MoveError, quoted
from games.engine.moves import Move
from games.engine.pieces import RULES_VERSION
from games.engine.reading import read_json
from games.engine.serial import Json
from games.engine.setup import Setup, read_roles
from games.engine.state import State, apply, start

ENDINGS = ("resigned", "expired")


@dataclass(frozen=True)
class Record:
    setup: Setup
    moves: tuple[str, ...] = ()
    ended: str | None = None  # why the game stopped before an outcome

    @classmethod
    def read(cls, data: bytes) -> "Record":
        return cls.from_json(read_json(data))

    @classmethod
    def from_json(cls, data: object) -> "Record":
        if not isinstance(data, dict):
            raise BadRecord("record-not-an-object")
        for key in ("rules", "seed", "difficulty", "roles", "moves"):
            if key not in data:
                raise BadRecord("record-key-missing", key=key)
        if str(data["rules"]).strip().removesuffix(".0") != str(RULES_VERSION):
            raise BadRecord("record-rules", text=quoted(data["rules"]))
        moves, ended = data["moves"], data.get("ended")
        if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
            raise BadRecord("record-moves")
        if ended is not None and (ended := str(ended).strip().lower()) not in ENDINGS:
            raise BadRecord("record-ended", text=quoted(ended))
        roles = read_roles(data["roles"])
        setup = Setup.parse(
            data["seed"], data["difficulty"], roles=roles, layout=data.get("layout")
        )
        return cls(setup, tuple(moves), ended)

    def to_json(self) -> Json:
        return {
            "rules": RULES_VERSION,
            "seed": self.setup.seed,
            "difficulty": self.setup.difficulty,
            "roles": list(self.setup.roles),
            "layout": self.setup.layout.to_json(),
            "moves": list(self.moves),
            **({"ended": self.ended} if self.ended else {}),
        }

    def states(self) -> Iterator[State]:
        """The opening state and the one after each move. Raises BadRecord at a faulty move."""
        state = start(self.setup)
        yield state
        for number, text in enumerate(self.moves, start=1):
            try:
                state = apply(state, Move.parse(text))
            except MoveError as reason:
                raise BadRecord(
                    "record-move", number=number, text=quoted(text), reason=reason
                ) from reason
            yield state
