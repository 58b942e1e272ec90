"""A call of a function that the user did not write."""

import ast
import builtins
from dataclasses import replace

from . import estimators, tables
from .libraries import PACKAGES, PLOTTING, role
from .lists import element
from .trace import Call
from .values import Estimator, Value, derived, join, listing


def called(call: Call, path: str) -> Value:
    """`path` is the function's name with its package, if it was imported."""
    first, given, trace = (call.given or [Value()])[0], join(*call.given), call.trace
    package, kind = path.partition(".")[0], role("functions", call.name)
    if role("classes", call.name):
        return estimators.made(call)
    match kind:
        case "read":
            return tables.read(call)
        case "read_prices":
            return trace.table().marked("lagged")
        case "generate" if not (given.rows or given.scores or given.learnt):
            return trace.table()
        case "positions" if not given.rows:
            return Value().marked("positions")
        case "split":
            return estimators.split(call)
        case "cross_validate":
            return trace.score("folds", estimators.cross_validated(call), call.place)
        case "cross_predict":
            prediction = estimators.cross_validated(call)
            return Value(prediction.features.rows, prediction=prediction)
        case "tabulate" | "metric" if given.prediction:
            facts = {"is_table": kind == "tabulate", "is_cut": "cut" in given.marks}
            score = trace.score("held", given.prediction, call.place, **facts)
            return Value() if "labels" in call.keywords and facts["is_table"] else score
        case "score_model" if first.thing:
            return estimators.scored(first, call, 1)
        case "boost" if package in PACKAGES and len(call.args) > 1:
            return estimators.boosted(call)
        case "cut" if first.rows:
            return tables.cut(call, first)
        case "stack":
            return tables.stacked(call, first)
        case "draw" if first.rows:
            each = [tables.drawn(call, one, None, replaces=True) for one in call.args if one.rows]
            return listing(*each) if len(each) > 1 else [*each, first][0]
        case "shuffle":
            return listing(*call.args) if len(call.args) > 1 else first
        case "scale" if first.rows:
            return first.learning(call.learning("preprocessing", first))
        case "rank":
            return tables.ranking(call, first)
        case "clone":
            return estimators.cloned(first)
    if package in PLOTTING:
        return Value()
    if call.name[:1].isupper() and not (given.rows or given.scores) and kind != "generate":
        return estimators.made(call)
    if package in PACKAGES or hasattr(builtins, path):
        return _of_a_library(call, first, given)
    if isinstance(given.thing, Estimator) and given.rows:  # it may well score the model
        estimators.predicted(given, next(e for e in call.given if e.rows), None, call)
    return given if given.prediction or given.scores else trace.lost(ast.unparse(call.node.func))


def _of_a_library(call: Call, first: Value, given: Value) -> Value:
    match call.name:
        case "zip" if len({len(each.items or ()) for each in call.args}) == 1 and first.items:
            return listing(
                *(listing(*row) for row in zip(*(e.items or () for e in call.args), strict=True))
            )
        case "zip":
            return listing(listing(*map(element, call.args))).marked("varies")
        case "enumerate":
            pairs = (
                listing(Value().marked("varies"), each) for each in first.items or [element(first)]
            )
            return listing(*pairs).marked(*first.marks & {"varies"} if first.items else ["varies"])
        case "next":
            return first.items[0] if first.items else first
        case "tqdm" | "iter" | "reversed":
            return first
        case "to_datetime":
            return join(first).marked("dated")
        case "DataFrame" if first.rows and len(call.args) == 1:
            return replace(derived(first, *call.given), column=first.column)
    is_several = role("verbs", call.name) == "extreme" and len(call.args) > 1
    if is_several and not given.scores:
        return given
    done = tables.verb(call, listing(*call.args) if is_several else first, call.source())
    return given if done is None else done
