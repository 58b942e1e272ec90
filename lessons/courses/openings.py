"""Gives a lesson the settings that a course file asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.errors import InputError
from core.own_table import OwnTable
from core.runtime.fetch import Fetch
from lessons.kit.blocks import Blocks, Controls
from lessons.kit.controls import Choice, Control, Number, Settings, Switch, Values
from lessons.kit.lesson import Lesson
from lessons.kit.setups import DATASET, OWN
from lessons.kit.text import Words

from .mistakes import as_written, at, unknown


def opened(lesson: Lesson, settings: Mapping[str, object], table: OwnTable | None) -> Lesson:
    """`settings` are spelled as in a link. A lesson with a dataset menu opens on the table."""
    values: dict[Control[Any], Any] = {}
    if table and DATASET in lesson.controls:
        lesson, values = _offering(lesson, table), {DATASET: table}
    values |= _values(lesson, settings)
    if not values:
        return lesson
    # A visitor reaches a preset from the opening, so that is the state to compute ahead.
    presets = [preset.over(values) for preset in lesson.presets]
    return replace(lesson.opened_at(values), presets=presets)


def _offering(lesson: Lesson, table: OwnTable) -> Lesson:
    """The lesson with the table at the top of its dataset menu."""
    menu = DATASET.offering(table)

    def with_menu(controls: Sequence[Control[Any]]) -> tuple[Control[Any], ...]:
        return tuple(menu if each == DATASET else each for each in controls)

    def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
        for block in lesson.see(s, t, fetch):
            yield replace(block, more=with_menu(block.more)) if type(block) is Controls else block

    return replace(lesson, controls=with_menu(lesson.controls), see=see)


def _values(root: Lesson, settings: Mapping[str, object]) -> Values:
    lesson = root
    if root.branches and (chooser := root.branches.chooser).id in settings:
        with at(chooser.id):
            lesson = root.branch(Settings({chooser: _value(chooser, settings[chooser.id])}))
    # The guess is the student's to make, but a course may skip the question.
    controls = {each.id: each for each in lesson.controls}
    controls |= {lesson.reveal.id: lesson.reveal} if lesson.guess else {}
    values = {}
    for name, given in settings.items():
        if name not in controls:
            raise _no_setting(root, name, list(controls))
        with at(name):
            values[controls[name]] = _value(controls[name], given)
    return values


def _no_setting(root: Lesson, name: str, names: Sequence[str]) -> InputError:
    if not names:
        return InputError("This page has no settings. Remove them.")
    for option, branch in root.branches.lessons.items() if root.branches else ():
        if root.branches and name in [each.id for each in (*branch.controls, branch.reveal)]:
            return InputError(
                f"The setting {name!r} goes with another {root.branches.chooser.id}, "
                f'as in {root.branches.chooser.id} = "{option}".'
            )
    return unknown("setting", name, names)


def _value(control: Control[Any], given: object) -> Any:
    """A link may be rounded to the nearest stop, but a file must mean what it says."""
    spelled = str(given)
    value = control.parse(spelled)
    if isinstance(control, Switch):
        if value is None:
            raise InputError(f"This must be true or false, not {as_written(given)}.")
    elif isinstance(control, Choice) and isinstance(control.default, str):
        if value is None and control == DATASET and given == OWN:
            raise InputError("The course has no table. Name one under [data].")
        if value is None and "logistic" in control.options and "ridge" in spelled.lower():
            raise InputError("For a numeric target, ridge regression goes by 'logistic'.")
        if value is None:
            raise unknown("value", spelled, list(map(control.spell, control.options)))
    elif value is None or value != float(spelled):
        raise _wrong_number(control, given)
    return value


def _wrong_number(control: Control[Any], given: object) -> InputError:
    assert isinstance(control, Choice | Number)
    ends = control.options if isinstance(control, Choice) else (control.low, control.high)
    low, high = min(ends), max(ends)
    if high < 1 and (share := control.parse(f"{given}e-2")):
        return InputError(f"This is a share, from {low} to {high}. Did you mean {share}?")
    try:
        nearest = control.parse(str(min(max(float(str(given)), low), high)))
    except ValueError:
        nearest = None
    if nearest is None:
        return InputError(f"This must be a number from {low} to {high}, not {as_written(given)}.")
    return InputError(f"There is no value {as_written(given)}. The nearest is {nearest}.")
