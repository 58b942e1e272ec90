"""What pandas and NumPy do to rows and columns."""

import ast
from dataclasses import replace

from .libraries import role
from .results import Place
from .rows import Split, Step, lie_within, steps_of, taking
from .trace import Call
from .values import ANY_TARGET, Learning, Value, derived, join, listing

_FROM_A_KEY = {"selection": "selection", "ranking": "ranked", "ranked": "ranked"}


def attribute(base: Value, name: str) -> Value:
    kind = role("attributes", name)
    if kind == "size":
        return Value()
    if kind == "names" or name == "index":
        learnt = frozenset(e for e in base.learnt if getattr(e, "kind", "selection") in _FROM_A_KEY)
        return Value(learnt=learnt).marked("names") if kind else Value(base.rows, learnt)
    return base if kind or not (base.rows or base.learnt) else columns(base, frozenset({name}))


def columns(base: Value, names: frozenset[str]) -> Value:
    """Some columns, which have learnt only what went into them."""
    learnt = (
        replace(each, by=each.by | names)
        if isinstance(each, Learning) and each.kind == "ranking"
        else each
        for each in base.learnt
        if not isinstance(each, Learning) or each.into is None or each.into & names
    )
    column = min(names) if len(names) == 1 else ""
    picked = replace(join(base), learnt=frozenset(learnt), column=column, only=names, by=base.by)
    return replace(picked, marks=base.marks - {"mask"})


def subscript(base: Value, key: Value, node: ast.expr, place: Place) -> Value:
    """`node` is the key's code."""
    if isinstance(node, ast.Tuple) and key.items and len(key.items) == len(node.elts) > 1:
        rows, (_, *others) = subscript(base, key.items[0], node.elts[0], place), key.items
        if others[0].names or others[0].learnt:
            return subscript(
                rows, replace(others[0], rows=frozenset()).marked("names"), node.elts[1], place
            )
        return replace(rows, only=None, without=None, column="")
    if isinstance(node, ast.Slice):
        return _sliced(base, key, node, place)
    if names := key.names:
        return replace(columns(base, names), made_at=place).learning(*key.learnt)
    picked = replace(base, items=None, keys=None, constant=...)
    if "mask" in key.marks and key.rows:
        picked = replace(base, rows=taking(base.rows, *_masked(base, key, node, place)), by=key.by)
    elif steps := steps_of(key.rows) - steps_of(base.rows):
        picked = replace(picked, rows=taking(base.rows, *steps))
    elif "positions" in key.marks:
        picked = replace(picked, rows=taking(base.rows, _position(base, ast.dump(node), place)))
    else:
        picked = replace(join(picked), by=base.by)
        picked = picked if "names" in key.marks else picked.marked("vague")
    for each in key.learnt:
        if not isinstance(each, Learning):
            picked = picked.learning(each)
        elif each.kind in _FROM_A_KEY:
            picked = picked.learning(replace(each, kind=_FROM_A_KEY[each.kind]))
        elif each.kind == "oversampling":
            picked = picked.learning(replace(each, rows=picked.rows))
    return picked


def _masked(base: Value, key: Value, node: ast.expr, place: Place) -> list[Step]:
    is_inverted = isinstance(node, ast.UnaryOp)
    if others := [
        step for step in steps_of(key.rows) - steps_of(base.rows) if step[0].kind != "filter"
    ]:
        return [(split, "rest" if is_inverted else side) for split, side in others]
    tested = node.operand if isinstance(node, ast.UnaryOp) else node
    subject = tested.left if isinstance(tested, ast.Compare) else tested
    return [(Split("filter", ast.dump(subject), place), ast.dump(node))]


def _sliced(base: Value, key: Value, node: ast.Slice, place: Place) -> Value:
    starts = node.lower is not None and getattr(node.lower, "value", None) != 0
    whole = replace(base, items=None, constant=...)
    if starts and node.upper and "varies" in key.marks:  # a window that moves along the rows
        return whole.marked("lagged", "vague")
    if not (starts or node.upper):
        return whole
    side = ast.dump(node) if starts and node.upper else "test" if starts else "train"
    return replace(whole, rows=taking(base.rows, _position(base, side, place)))


def _position(base: Value, side: str, place: Place) -> Step:
    depth = sum(split.kind == "position" for split, _ in steps_of(base.rows))
    return Split("position", depth, place), side


def cut(call: Call, data: Value) -> Value:
    """Into consecutive pieces."""
    ends = call.arg(1, "indices_or_sections") or Value()
    if not ends.items:
        return data.marked("vague")
    steps = (_position(data, f"piece {n}", call.place) for n in range(len(ends.items) + 1))
    return listing(*(replace(data, rows=taking(data.rows, step)) for step in steps))


def stored(base: Value, key: Value, value: Value) -> Value:
    """`base` after `base[key] = value`."""
    names = key.names or (key.items[-1].names if key.items else None)
    learnt = (
        replace(each, into=names)
        if isinstance(each, Learning) and each not in base.learnt
        else each
        for each in value.learnt
    )
    both = derived(base, replace(value, learnt=frozenset(learnt))).unmarked("element")
    if base.rows:
        only = base.only | names if base.only and names else None
        both = both.unmarked("compared")
        return replace(both, only=only, without=base.without, column=base.column)
    if base.items is None or base.keys is None:
        return both.marked("listed")
    return replace(listing(*base.items, value), keys=(*base.keys, key))


def dropped(base: Value, names: frozenset[str] | None) -> Value:
    if names is None:
        return join(base)
    kept = (e for e in base.learnt if not (isinstance(e, Learning) and e.into and e.into <= names))
    only, without = base.only and base.only - names, base.without
    without = None if without is None else without | names
    return replace(join(base), learnt=frozenset(kept), only=only, without=without)


def verb(call: Call, data: Value, source: ast.AST | None) -> Value | None:
    """What is the same as a function and as a method. None for any other name."""
    kind, trace = role("verbs", call.name), call.trace
    if kind == "count":
        return Value(marks=join(*call.given).marks & {"varies"})
    if kind == "same":
        others = derived(data, *call.given)
        return replace(
            data,
            learnt=others.learnt,
            scores=others.scores,
            marks=data.marks | others.marks - {"listed"},
        )
    if kind in ("sort", "extreme") and (key := call.keywords.get("key")):
        trace.loops += 1
        each = replace(join(data), scores=frozenset()) if data.thing else join(data)
        ranked = call.enter(key, [each.marked("varies")], {})
        trace.loops -= 1
        data = join(data, replace(ranked, rows=frozenset())).marked("listed")
    if kind == "sort":
        data = replace(data, items=None).marked("sorted")
        return data.marked("lagged") if "dated" in data.marks and call.name != "sorted" else data
    if kind == "extreme" and data.scores:
        is_top = "max" in call.name
        trace.described |= {
            s for s in data.scores if trace.extremes.setdefault(s, is_top) != is_top
        }
        chosen = trace.choose(data, call.place) if "listed" in data.marks else []
        return join(data).learning(*chosen).unmarked("listed")
    return statistic(call, data, source) if kind else None


def statistic(call: Call, data: Value, source: ast.AST | None) -> Value:
    if "compared" in data.marks and data.prediction:
        return call.trace.score("held", data.prediction, call.place)
    if data.scores:
        call.trace.described |= data.scores
        return join(data) if data.by or "axis" in call.keywords else join(data).unmarked("listed")
    is_by_row = call.constant(-1, "axis") in (1, -1, "columns") or call.name.startswith("arg")
    if is_by_row or data.marks & {"window", "element"} or not data.rows or call.name == "sum":
        return join(data)
    by = data.by | {data.column} if data.by else data.by
    own = call.learning("statistic", replace(data, by=by), source=source)
    return Value(learnt=data.learnt | {own})


def stacked(call: Call, parts: Value) -> Value:
    items, whole = parts.items or (), join(parts).unmarked("listed")
    if call.constant(1, "axis", 0) not in (0, "index"):
        return whole
    if whole.rows and any("positions" in each.marks for each in items):  # all rows, and some again
        return whole.learning(call.learning("oversampling", whole))
    plain = [each for each in items if not each.marks & {"vague", "element"}]
    for place, one in enumerate(plain):
        if any(lie_within(one.rows, other.rows) for other in (*plain[:place], *plain[place + 1 :])):
            return whole.learning(call.learning("copies", one))
    return whole


def drawn(call: Call, data: Value, source: ast.AST | None, *, replaces: bool) -> Value:
    """A random sample, which holds copies if it is drawn with replacement."""
    if call.constant(-1, "replace", replaces) is True:
        return data.learning(call.learning("oversampling", data, source=source))
    if call.constant(-1, "frac") == 1:
        return data
    return replace(
        data, rows=taking(data.rows, (Split("holdout", call.place, call.place, True), "train"))
    )


def method(call: Call, data: Value, source: ast.AST) -> Value:
    """`source` is the code of `data`."""
    result = _method(call, data, source)
    is_in_place = call.constant(-1, "inplace") is True or call.name == "sort"
    return call.trace.change(data, result) if is_in_place else result


def _method(call: Call, data: Value, source: ast.AST) -> Value:
    name, kind, first = call.name, role("methods", call.name), call.arg(0, "func") or Value()
    named = frozenset().union(*(each.names or () for each in call.given))
    if kind == "apply" and any(role("verbs", each) in ("statistic", "extreme") for each in named):
        summed_up = statistic(call, replace(data, by=data.by and data.by | named), source)
        return summed_up if name == "agg" else derived(data, summed_up)
    if kind == "apply" and first.thing:
        each = data if data.by or name in ("pipe", "transform") else data.marked("element")
        return derived(data, call.enter(first, [each], {})).unmarked("element")
    if (done := verb(call, data, source)) is not None:
        return done
    if kind in ("lag", "window"):
        return join(data).marked("lagged", "window" if kind == "window" else "lagged")
    if kind == "filter":
        step = Split("filter", name, call.place), ast.dump(call.node)
        if name == "head" and "sorted" in data.marks and first.constant == 1:
            data = data.learning(*call.trace.choose(data, call.place))
        return replace(data, rows=taking(data.rows, step))
    match name:
        case "drop":
            return _drop(call, data)
        case "pop":
            call.trace.change(data, dropped(data, first.names))
            return columns(data, first.names) if first.names else join(data)
        case "drop_duplicates":
            return replace(
                data, learnt=frozenset(e for e in data.learnt if getattr(e, "kind", "") != "copies")
            )
        case "sample":
            return drawn(call, data, source, replaces=False)
        case "groupby":
            by = call.arg(0, "by") or Value()
            return replace(data, by=by.names or frozenset({by.column}))
        case "corr" | "corrwith":
            by_target = frozenset({first.column} - {""})
            return Value(
                learnt=frozenset(
                    {call.learning("ranking", replace(data, by=by_target), source=source)}
                )
            )
        case "align":
            return listing(data, first)
        case "append" if data.items is None and data.rows:
            return stacked(call, listing(data, *(first.items or [first])))
        case "select_dtypes" | "keys" if data.keys is None:
            return (
                join(data).marked("names") if name == "select_dtypes" else Value().marked("names")
            )
    result = (join if kind == "join" else derived)(data, *call.given)
    is_test = name.startswith("is") or name in (
        "between",
        "contains",
        "notna",
        "notnull",
        "duplicated",
    )
    return replace(result, rows=join(data, *call.given).rows).marked("mask") if is_test else result


def _drop(call: Call, data: Value) -> Value:
    what = call.arg(0, "columns", "labels", "index") or Value()
    if what.rows and "names" not in what.marks and call.constant(1, "axis", 0) == 0:
        others = [(split, "rest") for split, _ in steps_of(what.rows) - steps_of(data.rows)]
        return replace(data, rows=taking(data.rows, *others)).marked(*() if others else ["vague"])
    picked = (e for e in what.learnt if isinstance(e, Learning) and e.kind in _FROM_A_KEY)
    return replace(dropped(data, what.names), made_at=call.place).learning(
        *(replace(e, kind=_FROM_A_KEY[e.kind]) for e in picked)
    )


def ranking(call: Call, data: Value) -> Value:
    """Each column's use for predicting the target."""
    own = call.learning("ranking", replace(data, by=frozenset({ANY_TARGET})))
    return Value(learnt=frozenset({own}))


def read(call: Call) -> Value:
    is_frame = call.name.startswith("read_") and not {"usecols", "index_col"} & {*call.keywords}
    table = replace(call.trace.table(), without=frozenset() if is_frame else None)
    if "parse_dates" not in call.keywords:
        return table
    return table.marked("lagged" if "index_col" in call.keywords else "dated")
