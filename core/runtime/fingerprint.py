"""Which of the project's files a module depends on, read from its import statements."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path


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


def _file_of(module: str, root: Path) -> Path | None:
    place = root.joinpath(*module.split("."))
    return next(filter(Path.is_file, [place.with_suffix(".py"), place / "__init__.py"]), None)


@cache
def _imported_modules(file: Path, root: Path) -> list[str]:
    package = ".".join(file.parent.relative_to(root).parts)
    nodes = ast.walk(ast.parse(file.read_bytes()))
    return [module for node in nodes for module in _named_by(node, package, root)]


def _named_by(node: ast.AST, package: str, root: Path) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        origin = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            submodule = f"{origin}.{alias.name}"
            yield submodule if _file_of(submodule, root) else origin
