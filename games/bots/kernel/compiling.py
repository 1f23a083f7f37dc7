"""Compiles a function from its annotations, and keeps the machine code between runs."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_BOTS = Path(__file__).parent.parent
_COMPILED_PACKAGES = ("kernel", "search", "training")  # each calls only those before it
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.void}


def compiled(function: Function) -> Function:
    """Compile now, for the annotated types alone, so that no call ever compiles again.

    Without fast-math, arithmetic gives the same bits on every processor.
    """
    hints = {
        name: _numba_type(hint)
        for name, hint in get_type_hints(function, include_extras=True).items()
    }
    signature = hints.pop("return")(*hints.values())
    folder = cache_folder(Path(function.__code__.co_filename).parent.name)
    config: Any = numba.config
    configured, config.CACHE_DIR = config.CACHE_DIR, folder
    try:
        return cast(Function, numba.njit(signature, cache=bool(folder), **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = configured


def native(build: Callable[..., Any]) -> Any:
    """A function written in LLVM's own instructions, for compiled code to call."""
    return intrinsic(build)


def _numba_type(hint: Any) -> Any:
    """A scalar's type, or the record or array type that an `Annotated` alias carries."""
    if isinstance(hint, type):
        return _SCALARS[hint]
    return get_args(hint)[1]


def record_type(dtype: np.dtype) -> Any:
    return numba.from_dtype(dtype)


@cache
def cache_folder(package: str) -> str:
    """A writable folder for a package's machine code, or "" if there is none.

    Numba notices a change only in a function's own file, not in those of the functions that it
    calls. So the folder is named after all the source that could be built in.
    """
    digest = hashlib.sha256()
    for name in _COMPILED_PACKAGES[: _COMPILED_PACKAGES.index(package) + 1]:
        for path in sorted((_BOTS / name).glob("*.py")):
            digest.update(path.read_bytes())
    homes = [os.environ.get("NUMBA_CACHE_DIR"), user_cache_path("fiweb"), _BOTS / "__pycache__"]
    for home in filter(None, homes):
        folder = Path(home) / f"{package}-{digest.hexdigest()[:16]}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return str(folder)
    return ""
