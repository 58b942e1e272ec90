import sys
from concurrent.futures import ThreadPoolExecutor

import altair as alt

from lessons.kit.charts import over, themed, with_font
from lessons.kit.motion import timeline


@themed
def spec_of(field):
    points = over("rows").mark_point()
    layers = [points.encode(alt.X(f"{field}:Q").scale(zero=False).axis(None)) for _ in range(5)]
    return alt.layer(*layers).add_params(timeline(1, "Replay"))


def test_charts_that_are_written_at_once_keep_their_own_fields():
    fields, usual = [f"field_{number}" for number in range(16)], sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            specs = list(pool.map(spec_of, fields))
    finally:
        sys.setswitchinterval(usual)
    used = [{layer["encoding"]["x"]["field"] for layer in spec["layer"]} for spec in specs]
    assert used == [{field} for field in fields]


def test_a_larger_font_keeps_a_charts_own_parameters():
    parameters = with_font(spec_of("score"), "20")["params"]
    assert [each["name"] for each in parameters] == ["font", "seconds"]
    assert parameters[0]["expr"] == "20"
