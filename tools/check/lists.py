"""What Python's own lists, dictionaries and operators do to values."""

import ast
from dataclasses import replace

from . import tables
from .results import Place
from .trace import Call, Trace
from .values import Value, derived, join, listing

_MOST_ITEMS = 200


def element(of: Value) -> Value:
    """Any one turn of a loop over it."""
    if of.keys is not None:
        of = listing(*of.keys)
    if of.items and len(of.items) == 1:
        return of.items[0]
    if of.items and of.names:
        return replace(of.marked("varies"), constant=...)  # it stands for each of those columns
    one = join(of).marked("varies", *of.marks & {"names"}).unmarked("listed")
    return one.marked("element") if of.rows else one


def comprehended(items: list[Value]) -> Value:
    made = listing(*items[:_MOST_ITEMS])
    return made if len(items) > 1 else replace(made, items=None).marked(*items[0].marks & {"names"})


def subscript(base: Value, key: Value, node: ast.expr, place: Place, trace: Trace) -> Value:
    """Taking one score from a ranking, or from a sweep over settings, is a choice."""
    is_sorted, is_one = "sorted" in base.marks, isinstance(key.constant, int)
    is_ranked = is_sorted and (key.constant in (0, -1) or isinstance(node, ast.Slice))
    is_swept = is_one and any(each.is_of_a_sweep for each in base.scores) and not base.keys
    if "listed" in base.marks and (is_ranked or is_swept):
        return join(base).learning(*trace.choose(base, place)).unmarked("listed")
    names = [each.constant for each in base.keys] if base.keys else [*range(len(base.items or ()))]
    if base.items and key.constant is not ... and key.constant in names:
        return base.items[names.index(key.constant)]
    return tables.subscript(base, key, node, place)


def operation(op: ast.AST, left: Value, right: Value) -> Value:
    if isinstance(op, ast.Add) and left.items is not None and right.items is not None:
        return listing(*(left.items + right.items)[:_MOST_ITEMS])
    if isinstance(op, ast.Mult) and left.items and left.rows:
        return listing(*(left.items * 2)[:_MOST_ITEMS])
    result = derived(left, right)
    if isinstance(op, ast.Is | ast.IsNot) and right.constant is None:
        is_known = left.constant is not ... or left.thing
        is_true = (left.constant is None) == isinstance(op, ast.Is)
        return Value(constant=is_true) if is_known else result
    if isinstance(op, ast.cmpop) and left.prediction and "varies" in right.marks and not right.rows:
        return result.marked("cut")
    is_one_table = left.prediction is right.prediction and left.column != right.column
    is_one_each = bool(left.prediction) != bool(right.prediction)
    has_truth = left.rows and right.rows and result.prediction and (is_one_table or is_one_each)
    if has_truth and isinstance(op, ast.Sub | ast.Eq | ast.NotEq):
        return result.marked("compared")
    if isinstance(op, ast.cmpop | ast.BitAnd | ast.BitOr):
        by = {left.column} - {""} if isinstance(op, ast.Eq) else left.by | right.by
        return replace(result, by=frozenset(by)).marked("mask")
    return result


def method(call: Call, owner: Value) -> Value | None:
    """None if the method is not one of a list or a dictionary."""
    name, items = call.name, owner.items
    if name in ("append", "extend", "add", "update") and (
        "listed" in owner.marks or not owner.rows
    ):
        grown = listing(*([owner] if items is None else items), *call.given)
        is_known = items is not None and name == "append" and len(items) < _MOST_ITEMS
        return call.trace.change(owner, grown if is_known else replace(grown, items=None))
    if name == "optimize" and call.args:  # Optuna's loop
        call.trace.loops += 1
        tried = call.enter(call.args[0], [Value().marked("varies")], {})
        call.trace.loops -= 1
        return call.trace.change(owner, Value().learning(*call.trace.choose(tried, call.place)))
    if name == "remove" and items is not None:
        return call.trace.change(owner, join(owner).marked("names"))
    if owner.keys and items and name in ("items", "values", "keys"):
        pairs = map(listing, owner.keys, items)
        return listing(*{"items": pairs, "values": items, "keys": owner.keys}[name])
    return None
