"""What scikit-learn and its kin do: they split, fit, predict and score."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from .libraries import role
from .results import Place
from .rows import Split, splits_of, taking
from .trace import Call, Trace
from .values import (
    ANY_TARGET,
    Choice,
    Estimator,
    Fit,
    Learning,
    Prediction,
    Score,
    Value,
    join,
    listing,
)

_LEARNING = {"preprocessing", "imputation", "selection", "target-encoding", "oversampling"}
_FEATURES, _TARGET = ("X", "x", "raw_documents"), ("y", "Y")


def made(call: Call) -> Value:
    kind, given = role("classes", call.name) or "model", join(*call.given)
    roles = {kind}
    if kind in ("pipeline", "columns"):
        roles |= {each for step in _estimators(call.given) for each in step.roles}
    settings = {str(n): each for n, each in enumerate(call.args)} | call.keywords
    chosen = frozenset(each for each in given.learnt if isinstance(each, Choice))
    return Value(thing=Estimator(call.name, frozenset(roles), settings, chosen))


def _estimators(values: list[Value] | tuple[Value, ...]) -> Iterator[Estimator]:
    for each in values:
        if each.items:
            yield from _estimators(each.items)
        elif isinstance(each.thing, Estimator):
            yield each.thing


def split(call: Call) -> Value:
    """Splits with the same seed and size deal the rows alike."""
    arrays = [call.trace.with_rows(each) for each in call.args] or [Value()]
    seed, is_shuffled = call.arg(-1, "random_state"), call.constant(-1, "shuffle") is not False
    sizes = tuple(str(call.constant(-1, name)) for name in ("test_size", "train_size"))
    code = [ast.dump(each.value) for each in call.node.keywords if each.arg == "random_state"]
    is_repeatable = not is_shuffled or (seed and seed.constant is not None)
    deal = (*code, *sizes, is_shuffled) if is_repeatable else object()
    varies = "varies" in seed.marks if seed else is_shuffled and call.trace.loops > 0
    depth = sum(each.kind == "holdout" for each in splits_of(arrays[0].rows))
    made = Split("holdout", (deal, depth), call.place, is_shuffled, varies)
    sides = [_side(each, made, side) for each in arrays for side in ("train", "test")]
    unfitted = Fit(Estimator("", frozenset()), sides[0], Value(), call.place, None)
    prediction = Prediction(unfitted, sides[1], None)
    call.trace.set_aside.append(Score("held", prediction, call.place, 0, False))
    return listing(*sides)


def _side(data: Value, split: Split, side: str) -> Value:
    return replace(data, rows=taking(data.rows, (split, side)), items=None)


def _folds(call: Call, cv: Value | None) -> Split:
    splitter = cv.thing if cv and isinstance(cv.thing, Estimator) else Estimator("", frozenset())
    shuffle = splitter.settings.get("shuffle", Value()).constant is True
    is_shuffled = shuffle or "shuffler" in splitter.roles
    return Split("folds", object(), call.place, is_shuffled, True, "Group" in splitter.name)


def _in_folds(
    call: Call, model: Estimator, data: Value, target: Value, cv: Value | None
) -> Prediction:
    folds, source = _folds(call, cv), call.source(1 if call.name.startswith("cross") else 0)
    fit = Fit(model, _side(data, folds, "train"), target, call.place, source, call.trace.loops > 0)
    return Prediction(fit, _side(data, folds, "test"), source)


def cross_validated(call: Call) -> Prediction:
    """The model is fitted anew in each fold, so only what chose its settings counts."""
    model = _copy(call.arg(0, "estimator") or Value())
    data, target = call.trace.with_rows(call.arg(1, *_FEATURES) or Value()), call.arg(2, *_TARGET)
    return _in_folds(call, model, data, target or Value(), call.arg(-1, "cv"))


def _copy(value: Value) -> Estimator:
    model = (
        value.thing if isinstance(value.thing, Estimator) else Estimator("", frozenset({"model"}))
    )
    return replace(model, learnt=_choices(model, model.learnt | value.learnt), fit=None)


def _choices(model: Estimator, learnt: frozenset[Learning | Choice]) -> frozenset[Choice]:
    """Those that a new fit does not make again."""
    again = ("stopping", "search") if "search" in model.roles else ("stopping",)
    return frozenset(each for each in learnt if isinstance(each, Choice) and each.how not in again)


def cloned(value: Value) -> Value:
    return Value(thing=_copy(value)) if isinstance(value.thing, Estimator) else replace(value)


def predicted(owner: Value, data: Value, source: ast.AST | None, call: Call) -> Value:
    data = call.trace.with_rows(data)
    fit = owner.thing.fit if isinstance(owner.thing, Estimator) else None
    chosen = (each for each in owner.learnt if isinstance(each, Choice))
    prediction, trace = Prediction(fit, data.learning(*chosen), source), call.trace
    trace.predictions.append(Score("held", prediction, call.place, len(trace.scores), False))
    return Value(data.rows, prediction=prediction)


def scored(owner: Value, call: Call, first: int = 0) -> Value:
    """`first` is the position of the features among the arguments."""
    data = call.arg(first, *_FEATURES) or Value()
    prediction = predicted(owner, data, call.source(first), call).prediction
    assert prediction
    return call.trace.score("held", prediction, call.place)


def attribute(owner: Value, name: str, place: Place, trace: Trace) -> Value | None:
    """None if the attribute is not one of a fitted estimator."""
    model = owner.thing
    if not isinstance(model, Estimator):
        return None
    inner, fit = model.settings.get("inner"), model.fit
    if name in ("best_score_", "cv_results_") and inner and inner.prediction:
        return trace.score("best", inner.prediction, place)
    if name == "oob_score_" and fit:
        bags = Split("folds", object(), place, varies=True)
        seen = replace(fit, features=_side(fit.features, bags, "train"))
        return trace.score(
            "folds", Prediction(seen, _side(fit.features, bags, "test"), None), place
        )
    if role("attributes", name) == "ranking":
        if fit is None:  # a selector
            return Value(learnt=model.learnt)
        rows, by = fit.features.rows, frozenset({ANY_TARGET})
        return Value().learning(Learning("ranking", rows, fit.place, model.name, fit.source, by))
    if name == "best_estimator_":
        return Value(thing=replace(model, roles=frozenset({"model"})))
    return Value(learnt=model.learnt) if name.startswith("best_") else None


def method(call: Call, owner: Value) -> Value | None:
    """None if the method is not one of an estimator."""
    name, first = call.name, call.arg(0, *_FEATURES)
    if name == "split" and first and (first.rows or isinstance(owner.thing, Estimator)):
        folds, rows = _folds(call, owner), Value(call.trace.with_rows(first).rows)
        return listing(listing(_side(rows, folds, "train"), _side(rows, folds, "test"))).marked(
            "varies"
        )
    if first and role("methods", name) == "predict":
        return predicted(owner, first, call.source(), call)
    if first and name in ("score", "evaluate"):
        return scored(owner, call)
    if name.startswith("fit") and not isinstance(owner.thing, Estimator):
        model = Estimator("", frozenset({"model"}), learnt=_copy(owner).learnt)
        owner = call.trace.change(owner, Value(thing=model))
    if not isinstance(owner.thing, Estimator):
        return None
    model = owner.thing
    if name == "set_params":
        model.settings = model.settings | call.keywords
        model.learnt |= made(call).thing.learnt
        return owner
    if name.startswith("get_"):
        return Value(learnt=model.learnt).marked("names")
    if first is None:
        return Value() if name != "fit" else owner
    data = call.trace.with_rows(first)
    if name.startswith("fit"):
        _fit(call, model, data)
    if name in ("fit", "partial_fit"):
        return owner
    if name in ("fit_resample", "fit_sample"):
        target = call.arg(1, *_TARGET) or Value()
        return listing(data.learning(*model.learnt), replace(target))
    if name == "fit_transform" and model.roles == {"model"}:
        call.trace.origins[min(data.rows).table] = ast.unparse(call.node.func)
    if name == "inverse_transform" or not model.roles & {*_LEARNING, "projection", "columns"}:
        return data
    keeps_columns = not model.roles & {"selection", "projection", "columns"}
    return (data if keeps_columns else join(data)).learning(*model.learnt)


def _fit(call: Call, model: Estimator, data: Value) -> None:
    target, is_model = call.arg(1, *_TARGET), model.roles & {"model", "search", "projection"}
    model.learnt = _choices(model, model.learnt)
    own = ast.unparse(getattr(call.node.func, "value", call.node.func))
    if "projection" in model.roles:
        model.learnt |= {call.learning("selection", data, own)}
    if not is_model:
        model.learnt |= {call.learning(kind, data, own) for kind in model.roles & _LEARNING}
        return
    if target is None:
        model.fit = None
        return
    if "search" in model.roles:
        cv = model.settings.get("cv")
        inner = _in_folds(call, _copy(Value(thing=model)), data, target, cv)
        model.settings = model.settings | {"inner": Value(prediction=inner)}
        _choose(call, model, "search", data)
    watched = _watched(call, data)
    if watched and _stops_early(call, model):
        _choose(call, model, "stopping", watched)
    model.fit = Fit(replace(model), data, target, call.place, call.source(), call.trace.loops > 0)
    if watched:
        call.trace.score("watched", Prediction(None, watched, None), call.place)


def boosted(call: Call) -> Value:
    """The `train` of XGBoost and LightGBM, whose data holds the target too."""
    model = Estimator(call.name, frozenset({"model"}))
    _fit(call, model, call.trace.with_rows(call.args[1]))
    return Value(thing=model)


def _choose(call: Call, model: Estimator, how: Literal["search", "stopping"], data: Value) -> None:
    choice = Choice(how, data.rows, call.place, len(call.trace.scores), source=call.source())
    call.trace.choices.append(choice)
    model.learnt |= {choice}


def _watched(call: Call, data: Value) -> Value | None:
    """The rows that are scored after each round of training. Of several sets, the last decides."""
    if "validation_split" in call.keywords:
        return _side(data, Split("folds", object(), call.place), "test")
    watched = call.arg(-1, "validation_data", "eval_set", "evals", "valid_sets")
    if watched and watched.items and (watched.items[-1].items or "valid_sets" in call.keywords):
        watched = watched.items[-1]
    return watched.items[0] if watched and watched.items else watched


def _stops_early(call: Call, model: Estimator) -> bool:
    if "early_stopping_rounds" in call.keywords | model.settings:
        return True
    for each in _estimators([call.arg(-1, "callbacks") or Value()]):
        monitor = str(each.settings.get("monitor", Value(constant="val")).constant)
        keeps_best = each.name != "ModelCheckpoint" or "save_best_only" in each.settings
        if "stopper" in each.roles and monitor.startswith("val") and keeps_best:
            return True
    return False
