"""A picture of a leak's mechanism that only the catalogue has."""

from html import unescape

import pandas as pd

from lessons.kit.blocks import Figure
from lessons.kit.charts import Spec
from lessons.kit.text import Words
from lessons.kit.wall import headed


def mechanism(
    spec: Spec, data: dict[str, pd.DataFrame], heading: str, table: pd.DataFrame, t: Words
) -> Figure:
    top = headed(heading, t("side.train"), t("side.test"))
    return Figure("mechanism", spec, data | top, unescape(t("picture.key")), table)
