"""The Python names that a release promises to keep, read from its source."""

import ast
import re
from pathlib import Path

PACKAGES = ("accounts", "fiweb", "games", "leaderboards")
# Every module keeps its name. These keep what is in them, too.
PROMISED = re.compile(
    r"games\.(engine|bots)(\..+)?|fiweb\.(asgi|cli|celery|refusals|http\.refusals)"
    r"|.+\.(models|services|signals|access|tasks)"
)


def public_names(source):
    """A line for each module, and for each name in it. A function has its parameters too."""
    for path in sorted(path for name in PACKAGES for path in Path(source, name).rglob("*.py")):
        module = ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__")
        if module.endswith("__main__"):
            continue
        yield module
        if PROMISED.fullmatch(module):
            yield from (f"{module}:{name}" for name in defined_in(ast.parse(path.read_bytes())))


def defined_in(parent):
    for node in parent.body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) if not name.startswith("_"):
                if any("app.task" in ast.unparse(each) for each in node.decorator_list):
                    yield f"{name} task"
                elif node.decorator_list:
                    yield name
                else:
                    parameters = node.args.args + node.args.kwonlyargs
                    yield f"{name}({','.join(each.arg for each in parameters)})"
            case ast.ClassDef(name) if not name.startswith("_") and name != "Meta":
                yield name
                yield from (f"{name}.{member}" for member in defined_in(node))
            case ast.Assign([ast.Name(name)]) if not name.startswith("_"):
                yield name
            case ast.Assign([ast.Tuple(names), *_]):
                yield from (each.id for each in names if not each.id.startswith("_"))
            case ast.AnnAssign(ast.Name(name)) if parent.__class__ is ast.Module and node.value:
                if not name.startswith("_"):
                    yield name
