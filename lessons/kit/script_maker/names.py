"""Where a module binds each of its names, and which names a piece of code needs."""

import ast
import inspect
import symtable
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from types import ModuleType

from core.runtime.syntax import parse

_COPYABLE = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign


class ScriptError(Exception):
    """A name cannot be carried into a script."""


@dataclass(frozen=True)
class Binding:
    """A top-level statement that binds a name."""

    statement: ast.stmt
    code: str
    alias: ast.alias | None = None  # the part of an import statement that binds it


def binding_of(name: str, module: ModuleType) -> Binding:
    """The one import, definition or assignment that gives `name` its meaning in `module`."""
    match top_level(module).get(name, []):
        case [binding] if binding.alias or isinstance(binding.statement, _COPYABLE):
            return binding
        case []:
            raise ScriptError(
                f"{module.__name__} does not define {name!r}. If that is a module of ours, import "
                "its names one by one."
            )
        case _:
            raise ScriptError(f"{module.__name__} must bind {name!r} in one plain statement.")


@cache
def top_level(module: ModuleType) -> dict[str, list[Binding]]:
    """For each name, the module's top-level statements that bind it."""
    source = inspect.getsource(module) if module.__file__ else ""  # a bare folder has none
    lines = source.splitlines()
    found = defaultdict(list)
    for statement in parse(source).body:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", [])))
        code = "\n".join(lines[first - 1 : statement.end_lineno])
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                name = alias.asname or alias.name.partition(".")[0]
                found[name].append(Binding(statement, code, alias))
        else:
            for name in global_names(code)[1] | _changed_by(statement):
                found[name].append(Binding(statement, code))
    return dict(found)


@lru_cache(maxsize=2048)
def global_names(code: str) -> tuple[list[str], frozenset[str]]:
    """The names that `code` needs from outside, built-ins included, and those that it binds."""
    top = symtable.symtable(code, "script", "exec")
    nodes = list(ast.walk(parse(code)))
    # From Python 3.12, a comprehension's variables are listed with the names around it.
    in_loops = {
        each.id
        for node in nodes
        if isinstance(node, ast.comprehension)
        for each in ast.walk(node.target)
        if isinstance(each, ast.Name)
    }
    own = {each.get_name() for each in top.get_symbols() if each.is_local()}
    outside = {each.get_name() for each in _symbols(top) if each.is_global()} - own
    in_order = dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name))
    needed = [name for name in in_order if name in outside]
    return needed, frozenset(name for name in own - in_loops if not name.startswith((".", "__")))


def check_runs_alone(code: str, our_packages: Container[str]) -> None:
    """Refuse code that imports from us, or assigns a name from itself before it has a value."""
    tree, bound = parse(code), set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = ast.unparse(node).split()[1].partition(".")[0]  # empty if it is relative
            if not origin or origin in our_packages:
                raise ScriptError(f"A script runs without splitlab, so no `{ast.unparse(node)}`.")
    for statement in tree.body:
        binds = global_names(ast.unparse(statement))[1]
        if isinstance(statement, ast.Assign | ast.AugAssign):
            reads = global_names(ast.unparse(statement.value))[0]
            early = (binds if isinstance(statement, ast.AugAssign) else binds & set(reads)) - bound
            if early:
                raise ScriptError(f"The script uses {min(early)!r} before it assigns it.")
        bound |= binds


def _changed_by(statement: ast.stmt) -> frozenset[str]:
    """The name whose value a statement alters, as `GRID["k"] = 3` and `ROWS.append(1)` do."""
    match statement:
        case ast.Assign(targets=[part, *_]) | ast.AugAssign(target=part):
            pass
        case ast.Expr(value=ast.Call(func=ast.Attribute() as part)):
            pass
        case _:
            return frozenset()
    while isinstance(part, ast.Attribute | ast.Subscript):
        part = part.value
    return frozenset([part.id] if isinstance(part, ast.Name) else [])


def _symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from table.get_symbols()
    for inner in table.get_children():
        yield from _symbols(inner)
