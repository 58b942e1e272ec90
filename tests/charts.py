"""Checks a chart's spec against its data, since Vega-Lite draws nothing for a misspelt field."""

import re

import altair
import vl_convert

# These `datum`s belong to an axis's ticks, not to a row of the data.
TICKS = ("axis", "legend")


def layers_of(figure):
    """Each layer with its dataset's name. Altair writes that once if all layers share it."""
    shared = figure.spec.get("data")
    return [(layer.get("data", shared)["name"], layer) for layer in figure.spec["layer"]]


def assert_chart_is_sound(figure):
    altair.TopLevelLayerSpec.validate(figure.spec)
    vl_convert.vegalite_to_vega(figure.spec)  # a valid spec can still fail to compile
    assert {name for name, _ in layers_of(figure)} == set(figure.data)
    assert unknown_fields(figure) == [], figure.name
    rules = [layer for _, layer in layers_of(figure) if layer["mark"]["type"] == "rule"]
    assert all({"x", "y"} & set(rule["encoding"]) for rule in rules), "such a rule is not drawn"
    for axis in axes_of(figure):
        most = axis.get("tickCount", figure.spec["config"]["axis"]["tickCount"])
        assert len(axis.get("values", ())) <= most, "Vega would leave out every second tick"


def axes_of(figure):
    channels = (each for _, layer in layers_of(figure) for each in layer["encoding"].values())
    return [each["axis"] for each in channels if each.get("axis")]


def unknown_fields(figure):
    picks = [each["select"] for each in figure.spec["params"] if "select" in each]
    every_column = {column for rows in figure.data.values() for column in rows}
    return [
        f"{name}.{field}"
        for name, layer in layers_of(figure)
        for field in fields_in(layer)
        if field not in figure.data[name] and field not in fields_made(layer)
    ] + [field for field in fields_in(picks) if field not in every_column]


def fields_made(layer):
    steps = layer.get("transform", [])
    totals = [total for step in steps for total in step.get("aggregate", step.get("window", []))]
    return {each["as"] for each in (*steps, *totals) if "as" in each}


def fields_in(part):
    """Every column that a part of a spec names, in an encoding, a selection or an expression."""
    if isinstance(part, str):
        yield from re.findall(r"datum\.(\w+)", part)
    elif isinstance(part, list):
        for each in part:
            yield from fields_in(each)
    elif isinstance(part, dict):
        yield from [part["field"]] if "field" in part else part.get("fields", [])
        for key, each in part.items():
            if key not in TICKS:
                yield from fields_in(each)
