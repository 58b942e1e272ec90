"""One look for every chart. Each is written in Altair, in a function that `themed` caches."""

import math
import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, cast

import altair as alt
import numpy as np

Spec = dict[str, Any]
Look = dict[str, Any]  # properties that several marks share
Domain = tuple[float, float]
Layers = alt.LayerChart | alt.FacetChart  # what `alt.layer` is declared to return
Arguments = ParamSpec("Arguments")

# Mid-tones that colour-blind readers can tell apart, on a light or a dark page.
TRAIN = "#7d848c"
VALIDATION = "#a96bc4"
TEST = "#009e73"
LEAKY = "#d55e00"
HONEST = "#2b8ccb"
INK = "currentColor"  # the page's text colour, whichever theme is on

COLOURS = {"leaky": LEAKY, "honest": HONEST}
SHAPES = {"leaky": "triangle-up", "honest": "circle"}
TRUTH_DASH = [7, 5]
CHANCE_DASH = [1.5, 4]
GHOST = 0.4  # the opacity of the state that a switch is not in
CROSS = "M-1,-1L1,1M-1,1L1,-1"
PICK = "pick"  # the name of a chart's click selection
POINTS = "format(100 * datum.value, '~f')"  # an axis's `labelExpr` for a share, in points

# Altair's `.scale()` and `.axis()` keep their channel in an object that all threads share, so two
# visitors at once could get each other's fields.
_ALTAIR_LOCK = threading.Lock()
_KEPT_SPECS = 256  # of each chart; the audit's axes are new with every table


def theme() -> Spec:
    """What every chart has. Its `alt.ExprRef`s may use `font`, the size of text in pixels."""
    font = {"expr": "font"}
    faint = {"domainColor": INK, "domainOpacity": 0.4, "tickColor": INK, "tickOpacity": 0.4}
    return {
        "autosize": {"type": "fit", "contains": "padding"},
        "padding": {"left": 2, "right": 18, "top": 6, "bottom": 4},
        "background": "transparent",
        "params": [{"name": "font", "expr": "windowSize()[0] < 640 ? 12 : 15"}],
        "usermeta": {"embedOptions": {"renderer": "svg"}},  # a canvas has no currentColor
        "config": {
            "font": "'Source Sans', system-ui, sans-serif",
            "view": {"stroke": None},
            "mark": {"color": INK, "aria": False},
            "text": {"fontSize": font, "color": INK},
            "rule": {"color": INK},
            "axis": {
                **faint,
                "grid": False,
                "gridColor": INK,
                "gridOpacity": 0.12,
                "labelColor": INK,
                "labelFontSize": font,
                "labelLimit": 320,
                "labelFlush": False,
                "titleColor": INK,
                "titleFontSize": font,
                "titleFontWeight": "normal",
                "tickCount": 6,
            },
        },
    }


def themed(draw: Callable[Arguments, Layers]) -> Callable[Arguments, Spec]:
    """Make a function that writes an Altair chart give its spec, in the theme, and only once.

    Put all that changes with the settings in the data. The browser then keeps the chart, and marks
    that have a `key` can glide to their new places.
    """

    @wraps(draw)
    @lru_cache(_KEPT_SPECS)
    def spec(*args: Any, **kwargs: Any) -> Spec:
        with _ALTAIR_LOCK:
            own, common = draw(*args, **kwargs).to_dict(context={"top_level": False}), theme()
        return common | own | {"params": common["params"] + own.get("params", [])}

    return cast(Callable[Arguments, Spec], spec)


def with_font(spec: Spec, pixels: str) -> Spec:
    """The same chart with text of this size, which is a Vega expression."""
    others = [each for each in spec["params"] if each["name"] != "font"]
    return spec | {"params": [{"name": "font", "expr": pixels}, *others]}


def over(data: str, name: str | None = None) -> alt.Chart:
    """A layer over one of the figure's datasets. `motion.css` moves its marks by its `name`."""
    chart = alt.Chart(alt.NamedData(data)).encode()  # Vega-Lite needs an encoding, if empty
    return chart.properties(name=name) if name else chart


def level_line(layer: alt.Chart, y: str, **look: Any) -> alt.Chart:
    """A line across the chart, at a height that is an expression and is on no scale."""
    line: alt.Chart = layer.mark_rule(**{"x": 0, "x2": "width", **look})
    return line.encode(y=alt.value(alt.ExprRef(y)))


def wall_line(layer: alt.Chart, x: str, top: str = "0") -> alt.Chart:
    """The wall between training and test rows. Its place and its top are expressions."""
    line: alt.Chart = layer.mark_rule(
        y=alt.ExprRef(top), y2="height", strokeWidth=5, strokeCap="round"
    )
    return line.encode(x=alt.value(alt.ExprRef(x)))


def look_of(tone: str) -> Look:
    """The colour and the shape of a leaky or an honest score's point."""
    return {"color": COLOURS[tone], "shape": SHAPES[tone], "filled": True}


def pick(field: str) -> alt.Parameter:
    """The click selection of a figure that `picks` a control. `field` is the control's id."""
    return alt.selection_point(PICK, fields=[field], toggle=False)


def fixed(domain: Domain, **more: Any) -> alt.Scale:
    """A scale that holds still whatever the data does."""
    return alt.Scale(domain=list(domain), nice=False, zero=False, **more)


def inward(field: str, gap: int = 6) -> Look:
    """Text that starts at `field` on the x axis and runs towards the middle, so it never clips."""
    right_half = f"scale('x', datum.{field}) > width / 2"
    return {
        "align": {"expr": f"{right_half} ? 'right' : 'left'"},
        "dx": {"expr": f"{right_half} ? -{gap} : {gap}"},
    }


def score_domain(low: float, high: float, step: float = 0.01) -> Domain:
    """Round limits around the scores, within 0 to 100%."""
    start, stop = math.ceil(low / step - 1) * step, math.floor(high / step + 1) * step
    return round(max(start, 0), 4), round(min(stop, 1), 4)


def jitter(count: int) -> np.ndarray:
    """Offsets from -1 to 1 that spread dots evenly, the same every time."""
    return np.asarray((np.arange(count) * 0.618034 + 0.5) % 1 * 2 - 1)
