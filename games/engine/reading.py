"""Input as people type and save it."""

import json
import re
from enum import StrEnum
from typing import Any, TypeVar

from games.engine.errors import BadRecord, EngineError, quoted

MAX_FILE_BYTES = 1024 * 1024

Choice = TypeVar("Choice", bound=StrEnum)


def slug(text: str) -> str:
    """Turn " Bone  Island" into "bone-island"."""
    return re.sub(r"[\s_-]+", "-", text.strip().lower())


def read_choice(kind: type[Choice], value: object, error: type[EngineError]) -> Choice:
    """The member of `kind` that `value` names, whatever its case and spacing."""
    try:
        return kind(slug(value) if isinstance(value, str) else "")
    except ValueError:
        code = f"unknown-{kind.__name__.lower()}"
        raise error(code, text=quoted(value), choices=", ".join(kind)) from None


def read_json(data: bytes) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if len(data) > MAX_FILE_BYTES:
        raise BadRecord("file-too-large")
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError:
        # Guessing a code page could change the seed, and so the whole game.
        raise BadRecord("file-not-text") from None
    if not text.strip():
        raise BadRecord("file-empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadRecord("not-json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise BadRecord("json-too-complex") from None
