"""What a test file shares with its training file, and the score with and without those rows."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import pandas as pd
from sklearn.metrics import get_scorer

from ..from_core import InputError
from .checks.copies import EXAMPLES, duplicate_rows
from .checks.every import Findings
from .checks.groups import repeated_groups
from .checks.relations import find_relations
from .checks.sizes import small_test_set
from .checks.usable_rows import UsableRows, explained, label_text
from .keys import Group, Key, Same
from .procedure import Procedure, features, make_model, scorer_name
from .questions import FEWEST_ROWS, check_size, missing_labels, unusable_rows, usable_rows
from .reading.table import Table
from .refusals import refusal
from .results import AuditAnswers, Crossing, Effect, Estimate, Finding
from .score import Scored
from .uncertainty import errs_more, is_drop, outcomes, rows_allow

_MOST_TRAINED, _MOST_TESTED = 20_000, 5_000
_RESAMPLES = 200
_SAME_CASE = 0.7  # the share of some column's variance that lies between the ids

Seen = TypeVar("Seen")


@dataclass(frozen=True, eq=False)
class BothFiles:
    """The rows of both files, training rows first, and the test rows that cross in each way."""

    rows: UsableRows
    is_test: np.ndarray
    keys: tuple[Key, ...]
    crosses: dict[str, np.ndarray]  # by the code of the finding
    crossing: np.ndarray  # in any way that was not overruled
    findings: Findings
    counts: Crossing


def pair_up(
    train: UsableRows, test: Table, name: str, answers: AuditAnswers, found: Findings
) -> BothFiles:
    target = train.target
    frame = pd.concat([train.frame, like_training(train, test)], ignore_index=True)
    is_test, labels = np.arange(len(frame)) >= len(train.y), frame[target]
    if not train.has_classes:
        check_size(labels)
    # Row numbers that start again in the test file are no ids, so they are numbered on.
    ids = train.of_kind("id")
    counters = [c for c in ids if c != answers.group and _counts_rows(frame, c, is_test)]
    ids = [each for each in ids if each not in counters]
    frame.loc[is_test, counters] += frame[counters].max() + 1
    rows = UsableRows(frame, train.kinds, target, train.has_classes)
    labelled = rows.only(labels.notna().to_numpy())  # the checks judge rows by their target
    seen = find_relations(labelled)

    def shared(*keys: Key) -> np.ndarray:
        numbers = rows.numbers(*keys)
        return np.asarray(is_test & np.isin(numbers, numbers[~is_test]))

    # Identical rows and shared ids count however few they are.
    keys: tuple[Key, ...] = (Same((target, *counters)),)
    keys += seen.copies.keys if seen.copies.status != "clear" else ()
    exact, copies, none = shared(*keys[:2]), shared(*keys), np.zeros_like(is_test)
    group = seen.group_given(answers, labelled)
    if not answers.group and not (group and shared(group).any()):
        group = next((key for key in map(Group, ids) if (shared(key) & ~copies).any()), group)
    groups = shared(group) if group else none
    time, times, earlier = answers.time or seen.time, none, none
    if time:
        times = is_test & (frame[time] <= frame[time][~is_test].max()).to_numpy()
        earlier = is_test & (frame[time] < frame[time][~is_test].min()).to_numpy()

    # A twin or a patient that each file holds once shows only when the files are joined.
    if copies.any() and found.copies.status != "found":
        twins = seen.copies.evidence.copy()
        twins["copies"], twins["across"] = max(twins["copies"], int(exact.sum())), True
        twins["examples"] = _pairs_across(rows.numbers(*keys), copies, train.frame.index)
        may_be_chance = (
            found.copies.evidence["copies"] and not ids and seen.copies.status != "found"
        )
        across = replace(seen.copies, status="ask" if may_be_chance else "found", evidence=twins)
        found = replace(
            found, copies=replace(duplicate_rows(across, answers), effect=found.copies.effect)
        )
    if (
        group
        and groups.any()
        and not (found.groups.columns == group.columns and "groups" in found.groups.evidence)
    ):
        found = replace(found, groups=repeated_groups(rows, group, answers))
    found = replace(found, test_set=small_test_set(int(is_test.sum()), is_given=True))

    crossing = copies & (not answers.keep_duplicates)
    crossing |= groups & (answers.group is not False) | times & (answers.time is not False)
    classes = [
        sorted(map(label_text, labels[side].dropna().unique())) for side in (~is_test, is_test)
    ]
    differ = train.has_classes and classes[1] and classes[0] != classes[1]
    counts = Crossing(
        name=name,
        rows=int(is_test.sum()),
        copies=int(exact.sum()),
        near_copies=int((copies & ~exact).sum()),
        group=", ".join(group.columns) if group else None,
        groups=int(groups.sum()),
        time=time,
        times=int(times.sum()),
        earlier=int(earlier.sum()),
        crossing=int(crossing.sum()),
        overruled=int(((copies | groups | times) & ~crossing).sum()),
        unlabelled=int(labels.isna().sum()),
        labels=classes if differ else [],
        unseen=int((rows.y > train.y.max()).sum()) if differ else 0,
        notes=test.notes,
    )
    crosses = {"duplicate-rows": copies, "repeated-groups": groups, "time-order": times}
    related: tuple[Key, ...] = () if answers.keep_duplicates else keys
    if group and answers.group is not False:
        related += (group,)
    return BothFiles(rows, is_test, related, crosses, crossing, found, counts)


def _counts_rows(frame: pd.DataFrame, name: str, is_test: np.ndarray) -> bool:
    """Whether the test file counts from the start, and rows of one number are not alike."""
    own, ids = frame[name][is_test], pd.factorize(frame[name])[0]
    if not any(set(own) == set(range(first, first + len(own))) for first in (0, 1)):
        return False
    codes = (pd.factorize(values, sort=True)[0] for _, values in frame.drop(columns=name).items())
    return all(explained(np.where(each < 0, np.nan, each), ids) < _SAME_CASE for each in codes)


def _pairs_across(numbers: np.ndarray, copies: np.ndarray, train: pd.Index) -> list[list[int]]:
    """A few test rows, each after its twin in training, counted from 1 in their own files."""
    return [
        [int(train[np.argmax(numbers == numbers[row])]) + 1, int(row) - len(train) + 1]
        for row in np.flatnonzero(copies)[:EXAMPLES]
    ]


def like_training(train: UsableRows, test: Table) -> pd.DataFrame:
    """The test rows with the training file's columns and types. The target may be absent."""
    columns = {}
    for column, known in train.frame.items():
        is_target = column == train.target
        try:
            values = test.frame[own := test.column(column)]
        except InputError:
            if not is_target and known.notna().mean() > 0.5:
                raise refusal("test_lacks_column", column=column) from None
            columns[column] = pd.Series(np.nan, test.frame.index).astype(known.dtype)
            continue
        if is_target:
            values = values.mask(values.isin(missing_labels(test, own)) & ~values.isin(known))
        columns[column] = read = _in_type_of(known, values)
        if is_target and train.has_classes:  # a label of another type is one that training lacks
            columns[column] = (
                read if read.count() == values.count() else read.astype(object).fillna(values)
            )
        elif train.kinds[column] != "id" and read.count() < values.count() / 2:
            raise refusal("test_other_type", column=column)
    return pd.DataFrame(columns)


def _in_type_of(known: pd.Series, values: pd.Series) -> pd.Series:
    if (known.dtype.kind == "M") != (values.dtype.kind == "M"):
        return pd.Series(np.nan, values.index).astype(known.dtype)
    if known.dtype.kind == "M":
        return values
    if known.dtype.kind == "f":
        return pd.to_numeric(values, errors="coerce").astype(float)
    # Each file has merged its own spellings of a label.
    spelled = {label.casefold(): label for label in known.dropna().unique()}
    texts = values.map(label_text, na_action="ignore").astype("str")
    respelled = texts.str.casefold().map(spelled).fillna(texts)
    return texts.where(texts.isin(known), respelled).astype("str")


def scored_pair(pair: BothFiles, procedure: Procedure, held_out: Estimate) -> BothFiles:
    """Trains on the training file, without the columns that the fixes left out."""
    rows, rng, metric = pair.rows, np.random.default_rng(0), procedure.metric
    y, known = rows.y, rows.frame[rows.target].notna().to_numpy()
    test = np.sort(rng.permutation(np.flatnonzero(pair.is_test & known))[:_MOST_TESTED])
    if len(test) < 2 or pair.counts.unseen == (pair.is_test & known).sum():
        return pair
    # If the training file is too large, the relatives of the test rows are the last to go.
    family, train = rows.numbers(*pair.keys), np.flatnonzero(~pair.is_test)
    priority = rng.random(len(train)) - np.isin(family[train], family[test])
    train = np.sort(train[np.argsort(priority)[:_MOST_TRAINED]])
    X = features(rows.frame.drop(columns=[rows.target, *procedure.left_out]), rows.of_kind("id"))
    model = make_model(rows.has_classes, X.shape[1]).fit(X.iloc[train], y[train])
    scorer = get_scorer(scorer_name(metric, y[train]))

    def scored(which: np.ndarray) -> Scored | None:
        lacks_class = rows.has_classes and not set(y[which]) >= set(y[train])
        is_undefined = (lacks_class and metric != "accuracy") or (
            metric == "roc_auc" and pair.counts.unseen
        )
        if len(which) < 2 or is_undefined:
            return None
        tested = outcomes(model, X.iloc[which], y[which]).assign(family=family[which])
        mean = float(scorer(model, X.iloc[which], y[which]))
        if rows.has_classes:
            return Scored(Estimate(mean, rows_allow(mean, metric, tested)), tested)
        return Scored(Estimate(mean, _bootstrap(metric, tested, rng)), tested)

    if (every := scored(test)) is None:
        return pair

    def without(crosses: np.ndarray) -> Scored | None:
        """A score on a handful of rows would be noise."""
        left = test[~crosses[test]]
        return scored(left) if len(left) >= min(FEWEST_ROWS, len(test)) else None

    def measured(finding: Finding[Seen]) -> Finding[Seen]:
        crosses = pair.crosses[finding.code][test]
        if not crosses.any() or (finding.effect and finding.effect.is_clear):
            return finding
        others, before = without(pair.crosses[finding.code]), every.estimate
        if others:
            after = others.estimate.mean
            is_clear = errs_more(metric, every.tested[crosses], others.tested, paired=False)
        else:  # too few are left, so compare with cross-validation inside the training file
            after, is_clear = held_out.mean, before.interval[0] > held_out.interval[1]
        is_clear = is_clear and is_drop(metric, before.mean, after)
        was_cleared = is_clear and finding.status == "clear" and finding.effect is not None
        effect = Effect(before.mean, after, is_clear, against="other_rows" if others else "folds")
        return replace(finding, status="found" if was_cleared else finding.status, effect=effect)

    others = without(pair.crossing) if pair.crossing.any() else None
    found = pair.findings
    return replace(
        pair,
        findings=replace(
            found,
            copies=measured(found.copies),
            groups=measured(found.groups),
            time=measured(found.time),
        ),
        counts=replace(
            pair.counts,
            all_rows=every.estimate,
            other_rows=others.estimate if others else None,
            trained_on=len(train),
        ),
    )


def _bootstrap(metric: str, tested: pd.DataFrame, rng: np.random.Generator) -> tuple[float, float]:
    """The middle 95% of a regression's score, when whole families are drawn with replacement."""
    family, y, loss = pd.factorize(tested["family"])[0], tested["y"], tested["loss"]
    size = family.max() + 1
    weights = rng.multinomial(size, np.full(size, 1 / size), _RESAMPLES)[:, family]
    weights = weights / weights.sum(axis=1, keepdims=True)
    centred = (y - y.mean()).to_numpy()
    variance = np.maximum(weights @ centred**2 - (weights @ centred) ** 2, 1e-3 * y.var() or 1)
    squared = weights @ loss.to_numpy() ** 2
    scores = {
        "r2": 1 - squared / variance,
        "neg_mean_absolute_error": -weights @ loss.to_numpy(),
        "neg_root_mean_squared_error": -np.sqrt(squared),
    }[metric]
    low, high = np.quantile(scores, [0.025, 0.975])
    return float(low), float(high)


def crossed(
    table: Table,
    test: Table,
    name: str,
    answers: AuditAnswers,
    found: Findings,
    final: tuple[Procedure, Estimate] | None,
) -> tuple[Findings, Crossing]:
    """`final` is the procedure after the fixes with its score, if the table can be scored."""
    train = usable_rows(table, answers, unusable_rows(table, answers))
    pair = pair_up(train, test, name, answers, found)
    pair = scored_pair(pair, *final) if final else pair

    def counted(finding: Finding[Seen]) -> Finding[Seen]:
        if finding.code == "time-order" and not finding.columns:
            return finding  # the order of the rows says nothing about two files
        return replace(finding, test_rows=int(pair.crosses[finding.code].sum()))

    found = pair.findings
    copies, groups, time = counted(found.copies), counted(found.groups), counted(found.time)
    return replace(found, copies=copies, groups=groups, time=time), pair.counts
