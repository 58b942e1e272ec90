"""A glossary, the myths with the settings that refute them, a checklist and the sources."""

from pathlib import Path

from core.runtime.fetch import Fetch
from lessons.kit.blocks import Blocks, Text, table
from lessons.kit.controls import Settings
from lessons.kit.lesson import Lesson
from lessons.kit.terms import glossary
from lessons.kit.text import Words

# Spelled out, since a course may open these lessons with a table or a model of its own.
_DATASET = "dataset=breast-cancer"
_SETUP = f"{_DATASET}&model=logistic"

# Each myth, and the page that refutes it, if there is one.
MYTHS = {
    "fixed-seed": f"seed-lottery?draws=200&{_SETUP}",
    "one-sample": f"one-sample?size=0.3&{_SETUP}",
    "larger-test": f"test-size?size=0.9&{_SETUP}",
    "cv-noisier": f"folds?k=10&{_SETUP}",
    "sd-interval": "error-bars?rule=sd",
    "one-sd": f"compare-models?a=logistic&b=forest&{_DATASET}",
    "models-do-not-matter": f"compare-models?a=logistic&b=tree&{_DATASET}",
    "scaling": "leak-catalogue?leak=scaling",
    "tiny-sd": "",
    "not-nested": "nested-cv?topic=loop",
    "nesting-cost": "nested-cv?preset=breast-cancer",
    "different-seeds": "",
    "free-shortcuts": "nested-cv?topic=cost",
    "always-stratify": "metrics?topic=few-positives",
    "auc": "metrics?topic=auc",
}


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    rows = [(f"**{term['name']}**", term["meaning"]) for term in glossary(t.lang).values()]
    yield table([t("term"), t("meaning")], rows)


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield myths(t)


def myths(t: Words) -> Text:
    """The table of myths, which the teacher's guide has too."""
    rows = []
    for myth, page in MYTHS.items():
        fact = t(f"myths.{myth}.fact")
        link = f"[{t('see_it')}]({page}&reveal=1&lang={t.lang})"
        rows.append((t(f"myths.{myth}.claim"), t.join([fact, link]) if page else fact))
    return table([t("myth"), t("fact")], rows)


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("checklist"))
    yield Text(t("sources"))


LESSON = Lesson(Path(__file__).parent, (), None, see, why, do)
