"""What a cached result depends on: the code of its task's module, and all that it imports."""

import ast
import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path

from .syntax import parse

_ROOT = Path(__file__).parents[2]
_DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


@cache
def fingerprint(module: str, root: Path = _ROOT) -> str:
    """A digest of the code that can change the results of a module's functions, and no other.

    So a fix never serves an old number, and editing a text, a chart, a comment, a docstring or the
    layout of the code keeps every result.
    """
    code = (_code_of(file.read_bytes()) for file in files_behind(module, root))
    return hashlib.sha256("\n".join([_versions(), *code]).encode()).hexdigest()


def files_behind(module: str, root: Path) -> list[Path]:
    """The module's own file, and every file under `root` that it imports, directly or not.

    A package's `__init__.py` counts only where a name is imported from it.
    """
    found: set[Path] = set()
    waiting = [module]
    while waiting:
        file = _file_of(waiting.pop(), root)
        if file and file not in found:
            found.add(file)
            waiting += _imported_modules(file, root)
    return sorted(found)


@cache
def _versions() -> str:
    return " ".join([sys.version, *map(version, ("numpy", "pandas", "scikit-learn", "scipy"))])


@cache
def _code_of(source: bytes) -> str:
    """The syntax tree, which has no comments and no layout, less its docstrings."""
    tree = parse(source)
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)


def _file_of(module: str, root: Path) -> Path | None:
    place = root.joinpath(*module.split("."))
    return next(filter(Path.is_file, [place.with_suffix(".py"), place / "__init__.py"]), None)


@cache
def _imported_modules(file: Path, root: Path) -> list[str]:
    package = ".".join(file.parent.relative_to(root).parts)
    nodes = ast.walk(parse(file.read_bytes()))
    return [module for node in nodes for module in _named_by(node, package, root)]


def _named_by(node: ast.AST, package: str, root: Path) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        origin = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            submodule = f"{origin}.{alias.name}"
            yield submodule if _file_of(submodule, root) else origin
