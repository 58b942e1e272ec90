"""A Streamlit widget for each kind of control."""

from functools import partial
from typing import Any

import streamlit as st

from lessons.kit.controls import Choice, Control, Number, Switch
from lessons.kit.text import Words
from pages.shell import visitor

from .inputs import bind


def widget(control: Control[Any], t: Words) -> None:
    who = visitor.current()

    def store(raw: Any) -> None:
        if (value := control.parse(control.spell(raw))) is not None:
            who.change({control: value})

    size = "large" if control.is_large else "control"
    name = f"{size}-{control.id}-{t.folder.name}-{'-'.join(t.scopes)}-{t.lang}"
    draw = partial(_draw, control, who[control], t)
    bind(name, who[control], store, draw)


def _draw(control: Control[Any], value: Any, t: Words, **shared: Any) -> Any:
    label = control.label(t)
    match control:
        case Switch():
            return st.toggle(label, value, **shared)
        case Number(low=low, high=high, decimals=0):
            return st.number_input(label, int(low), int(high), int(value), width=200, **shared)
        case Number(low=low, high=high, decimals=decimals):
            shared |= {"step": 0.1, "format": f"%.{decimals}f", "width": 200}
            return st.number_input(label, float(low), float(high), float(value), **shared)
        case Choice(options=options, style=style):
            shared["format_func"] = partial(control.option_label, t=t)
            if style == "menu":
                place = options.index(value)
                return st.selectbox(label, options, place, filter_mode=None, width=300, **shared)
            if style == "slider":
                return st.select_slider(label, options, value, **shared)
            shared |= {"required": True, "wrap": True}
            return st.segmented_control(label, options, default=value, **shared)
