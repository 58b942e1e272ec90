"""Follows Python's own statements and expressions. Nothing is run: values are only described.

Both branches of a condition are taken, and a loop turns once, unless it is over a list of models
or tables.
"""

import ast
import builtins
from collections import ChainMap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from . import estimators, functions, lists, tables
from .libraries import PACKAGES, PLOTTING
from .results import Place
from .trace import Call, Scope, Trace
from .values import Value, derived, join, listing

_MOST_TURNS, _DEEPEST_CALL = 12, 8


@dataclass(frozen=True, eq=False)
class Function:
    node: ast.FunctionDef | ast.Lambda
    cell: int
    scopes: ChainMap[str, Value]


@dataclass(frozen=True, eq=False)
class Object:
    """One of the user's classes, or an instance of it."""

    members: Scope
    is_class: bool = False


@dataclass(eq=False)
class Interpreter:
    budget: int  # of expressions. Once it is spent, calls are not entered and lists not unrolled
    trace: Trace = field(default_factory=Trace)
    cell: int = 1  # that has the code
    running: int = 1  # the cell that shows its output
    names: ChainMap[str, Value] = field(init=False)
    returned: list[list[Value]] = field(default_factory=list)
    defined: list[Function] = field(default_factory=list)
    entered: set[Function] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.names = ChainMap(self.trace.scopes[0])

    def run_cell(self, number: int, body: list[ast.stmt]) -> None:
        self.cell = self.running = number
        for statement in body:
            with self.passing_over(self.place(statement)):
                self.run([statement])

    @contextmanager
    def passing_over(self, place: Place) -> Iterator[None]:
        """Any Python may come, and a statement that defeats us must not stop the rest."""
        try:
            yield
        except Exception:
            self.trace.unread.append(place)
            self.trace.loops, self.trace.is_plotting = 0, False

    def run(self, body: Iterable[ast.stmt]) -> None:
        for node in body:
            match node:
                case ast.Assign(targets, value):
                    result = self.value(value)
                    for target in targets:
                        self.assign(target, result)
                case ast.AnnAssign(target=target, value=ast.expr() as value):
                    self.assign(target, self.value(value))
                case ast.AugAssign(target, op, value):
                    self.assign(target, lists.operation(op, self.value(target), self.value(value)))
                case ast.Expr(value):
                    self.show(self.value(value))
                case ast.Return(ast.expr() as value) if self.returned:
                    self.returned[-1].append(self.value(value))
                case ast.Delete(targets):
                    for each in (each for each in targets if isinstance(each, ast.Subscript)):
                        base = self.value(each.value)
                        self.trace.change(base, tables.dropped(base, self.value(each.slice).names))
                case ast.Import() | ast.ImportFrom():
                    self.take_in(node)
                case ast.FunctionDef(name):
                    self.defined.append(Function(node, self.cell, self.names))
                    self.names[name] = Value(thing=self.defined[-1])
                case ast.ClassDef(name):
                    own = (each for each in node.body if isinstance(each, ast.FunctionDef))
                    members = {e.name: Value(thing=Function(e, self.cell, self.names)) for e in own}
                    self.names[name] = Value(thing=Object(members, is_class=True))
                case ast.If():
                    self.branch(node)
                case ast.For(target, source, inside):
                    for _ in self.turns(target, source):
                        self.run(inside)
                case ast.While(test, inside):
                    with self.looping():
                        self.run(inside)
                        self.trace.choose(self.value(test), self.place(node))
                case ast.With(body=inside):
                    self.run(inside)
                case ast.Try():
                    self.run([*node.body, *node.orelse, *node.finalbody])

    def take_in(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                self.names[alias.asname or alias.name] = Value(path=f"{node.module}.{alias.name}")
            else:
                path = alias.name if alias.asname else alias.name.partition(".")[0]
                self.names[alias.asname or path] = Value(path=path)

    def show(self, value: Value) -> None:
        self.trace.shown[self.running] += (each for each in value.scores if each.is_table)

    def branch(self, node: ast.If) -> None:
        """`if score > best: best = score` chooses, and all that it assigns knows of the choice."""
        test = self.value(node.test)
        if test.constant is not ...:
            self.run(node.body if test.constant else node.orelse)
            return
        before = dict(self.names.maps[0])
        self.run(node.body)
        if test.scores and self.trace.loops and _keeps_the_best(node):
            chosen = self.trace.choose(test, self.place(node))
            for name, each in list(self.names.maps[0].items()):
                if before.get(name) is not each:
                    self.names[name] = each.learning(*chosen)
        self.run(node.orelse)

    @contextmanager
    def looping(self) -> Iterator[None]:
        self.trace.loops += 1
        try:
            yield
        finally:
            self.trace.loops -= 1

    def turns(self, target: ast.expr, source: ast.expr) -> Iterator[None]:
        over = self.value(source)
        items = over.keys or over.items or ()
        is_unrolled = items and (over.thing or over.rows) and self.budget > 0
        with self.looping():
            for each in items[:_MOST_TURNS] if is_unrolled else [lists.element(over)]:
                self.assign(target, each)
                yield

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.names[name] = value
            case ast.Tuple(targets) | ast.List(targets):
                if value.items and len(value.items) == len(targets):
                    parts = value.items
                else:  # such as X, y of one table
                    doubt = () if value.column else ("vague",)
                    parts = tuple(
                        replace(join(value).marked(*doubt), column=self.trace.table().column)
                        for _ in targets
                    )
                for each, part in zip(targets, parts, strict=True):
                    self.assign(each, part)
            case ast.Attribute(owner, name) if isinstance(self.value(owner).thing, Object):
                self.value(owner).thing.members[name] = value
            case ast.Attribute(owner, name) if name != "columns":
                self.store(owner, Value(constant=name), value)
            case ast.Attribute(owner):
                self.trace.change(base := self.value(owner), join(base))
            case ast.Subscript(owner, key):
                self.store(owner, self.value(key), value)

    def store(self, owner: ast.expr, key: Value, value: Value) -> None:
        base = self.value(owner)
        self.write_back(owner, self.trace.change(base, tables.stored(base, key, value)))

    def write_back(self, owner: ast.expr, changed: Value) -> None:
        """A column or an entry that was changed in place has changed its table too."""
        match owner:
            case ast.Subscript(outer, key):
                self.store(outer, self.value(key), changed)
            case ast.Attribute(outer, name) if name not in ("loc", "iloc", "at", "values"):
                self.assign(owner, changed)
            case ast.Attribute(outer):
                self.write_back(outer, changed)

    def place(self, node: ast.expr | ast.stmt) -> Place:
        """In a chain of methods over several lines, that of the last name."""
        line = node.end_lineno if isinstance(node, ast.Attribute) else node.lineno
        return Place(self.cell, line or 1)

    def value(self, node: ast.expr) -> Value:
        self.budget -= 1
        match node:
            case ast.Constant(constant):
                return Value(constant=constant)
            case ast.Name(name):
                return self.look_up(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name, self.place(node))
            case ast.Call():
                return self.call(node)
            case ast.Subscript(owner, key):
                base, place = self.value(owner), self.place(node)
                return lists.subscript(base, self.value(key), key, place, self.trace)
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return listing(*self.values(items))
            case ast.Dict(keys, items):
                names = tuple(self.value(each) if each else Value() for each in keys)
                return replace(listing(*map(self.value, items)), keys=names)
            case ast.BinOp(left, op, right):
                return lists.operation(op, self.value(left), self.value(right))
            case ast.Compare(left, [op, *_], [right, *_]):
                return lists.operation(op, self.value(left), self.value(right))
            case ast.UnaryOp(ast.Invert(), operand):
                return replace(self.value(operand), by=frozenset())
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return Value(constant=-number)
            case ast.Lambda():
                return Value(thing=Function(node, self.cell, self.names))
            case ast.NamedExpr(target, inner):
                self.assign(target, result := self.value(inner))
                return result
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                with self.inside({}, self.names):
                    return lists.comprehended(list(self.comprehend(node, 0)))
        parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        return derived(*map(self.value, parts))

    def values(self, nodes: list[ast.expr]) -> Iterator[Value]:
        for node in nodes:
            if isinstance(node, ast.Starred):
                spread = self.value(node.value)
                yield from spread.items or [spread]
            else:
                yield self.value(node)

    def comprehend(
        self, node: ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp, depth: int
    ) -> Iterator[Value]:
        loop = node.generators[depth]
        for _ in self.turns(loop.target, loop.iter):
            kept = Value(learnt=join(*map(self.value, loop.ifs)).learnt)
            if depth + 1 < len(node.generators):
                yield from self.comprehend(node, depth + 1)
            else:
                made = self.value(node.value if isinstance(node, ast.DictComp) else node.elt)
                yield replace(made, items=None).learning(*kept.learnt) if loop.ifs else made

    def look_up(self, name: str) -> Value:
        if name not in self.names:
            if hasattr(builtins, name):
                return Value(path=name)
            self.trace.undefined += 1
            self.trace.scopes[0][name] = replace(self.trace.table(), path=name)
        return self.names[name]

    def attribute(self, owner: Value, name: str, place: Place) -> Value:
        if isinstance(owner.thing, Object):
            return owner.thing.members.get(name) or self.trace.table().marked("vague")
        if _is_module(owner):
            return Value(path=f"{owner.path}.{name}")
        return estimators.attribute(owner, name, place, self.trace) or tables.attribute(owner, name)

    def call(self, node: ast.Call) -> Value:
        func, trace, owner = node.func, self.trace, None
        if isinstance(func, ast.Attribute):
            owner, name = self.value(func.value), func.attr
            has_members = _is_module(owner) or isinstance(owner.thing, Object)
            callee = self.attribute(owner, name, self.place(node)) if has_members else Value()
        else:
            callee = self.value(func)
            name = callee.path.rpartition(".")[2]
        was_plotting = trace.is_plotting
        trace.is_plotting |= callee.path.partition(".")[0] in PLOTTING or name.startswith("set_")
        args = list(self.values(node.args))
        keywords = {each.arg or "**": self.value(each.value) for each in node.keywords}
        trace.is_plotting = was_plotting
        if (spread := keywords.get("**")) and spread.keys and spread.items:
            keywords |= {
                str(k.constant): v for k, v in zip(spread.keys, spread.items, strict=False)
            }

        if isinstance(callee.thing, Object):
            owner = Value(thing=Object(dict(callee.thing.members)))
            if "__init__" in owner.thing.members:
                self.enter(owner.thing.members["__init__"], [owner, *args], keywords)
            return owner
        if isinstance(callee.thing, Function):
            is_bound = owner and isinstance(owner.thing, Object) and not owner.thing.is_class
            return self.enter(callee, [owner, *args] if owner and is_bound else args, keywords)
        if name in ("print", "display"):
            self.show(join(*args))
            return Value()
        call = Call(name, args, keywords, node, self.place(func), trace, self.enter)
        if owner is None or _is_module(owner) or not isinstance(func, ast.Attribute):
            return functions.called(call, callee.path) if callee.path else join(callee, *args)
        if name in ("choice", "normal", "standard_normal"):  # of a random generator
            return functions.called(call, "numpy")
        result = lists.method(call, owner) or estimators.method(call, owner)
        result = result or tables.method(call, owner, func.value)
        if call.constant(-1, "inplace") is True or (name == "append" and "listed" in result.marks):
            self.write_back(func.value, result)
        return result

    @contextmanager
    def inside(self, scope: Scope, outer: ChainMap[str, Value], cell: int = 0) -> Iterator[None]:
        saved = self.names, self.cell
        self.names, self.cell = outer.new_child(scope), cell or self.cell
        self.trace.scopes.append(scope)
        try:
            yield
        finally:
            self.trace.scopes.pop()
            self.names, self.cell = saved

    def enter(self, callee: Value, args: list[Value], keywords: dict[str, Value]) -> Value:
        """A parameter that is given nothing is a table of its own."""
        if not isinstance(function := callee.thing, Function):
            return join(*args)
        node, own = function.node, function.node.args
        if self.budget <= 0 or len(self.returned) >= _DEEPEST_CALL:
            return self.trace.lost(getattr(node, "name", "lambda"))
        self.entered.add(function)
        names = [each.arg for each in (*own.posonlyargs, *own.args)]
        scope = {name: self.trace.table() for name in names}
        scope |= zip(names[::-1], map(self.value, own.defaults[::-1]), strict=False)
        scope |= {**dict(zip(names, args, strict=False)), **keywords}
        self.returned.append([])
        try:
            with self.inside(scope, function.scopes, function.cell):
                if isinstance(node, ast.Lambda):
                    return self.value(node.body)
                self.run(node.body)
            for each in (each for each in node.body if isinstance(each, ast.Global)):
                self.trace.scopes[0] |= {name: scope[name] for name in each.names if name in scope}
            return [Value(), *(each for each in self.returned[-1] if each.constant is ...)][-1]
        finally:
            self.returned.pop()


def _is_module(value: Value) -> bool:
    """A name that was never defined is a table, unless a package usually goes by it."""
    return bool(value.path) and (not value.rows or value.path in PACKAGES | PLOTTING)


def _keeps_the_best(node: ast.If) -> bool:
    tested = list(ast.walk(node.test))
    inside = (each for statement in node.body for each in ast.walk(statement))
    assigned = {ast.unparse(e) for e in inside if isinstance(getattr(e, "ctx", None), ast.Store)}
    is_ordering = any(isinstance(each, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for each in tested)
    return is_ordering and any(ast.unparse(each) in assigned for each in tested)
