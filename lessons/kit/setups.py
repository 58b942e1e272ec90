"""The menus of datasets and models, and the words that go with what they choose."""

from core.datasets import DATASETS, MODELS, Setup
from core.own_table import OwnTable

from .controls import Choice, Settings
from .text import Words

OWN = "course"  # how a link spells a course file's own table


class DatasetMenu(Choice[str | OwnTable]):
    """Its values are the ids of our datasets and, in a course that has one, the table itself."""

    def spell(self, value: str | OwnTable) -> str:
        return OWN if isinstance(value, OwnTable) else value

    def offering(self, table: OwnTable) -> "DatasetMenu":
        options = table, *self.options
        return DatasetMenu(self.id, self.default, options, self.style, identity=self.identity)


DATASET = DatasetMenu("dataset", "breast-cancer", tuple(DATASETS), "menu")
MODEL = Choice("model", Setup.model, tuple(MODELS), "menu")


def setup_of(s: Settings) -> Setup:
    return Setup(s[DATASET], s[MODEL])


def scopes_of(setup: Setup) -> tuple[str, ...]:
    """The plain texts are written for the default setup, and may name its patients or its model.

    Those under `[other]` hold for any setup, and those under `[regression]` for a numeric target.
    """
    return ("other",) * (setup != Setup()) + ("regression",) * (not setup.has_classes)


def chosen(s: Settings, t: Words) -> tuple[Setup, Words]:
    """The setup that the menus show, and the texts that are true of it."""
    setup = setup_of(s)
    return setup, t.within(*scopes_of(setup))


def names_of(setup: Setup, t: Words) -> dict[str, str]:
    return {
        "dataset": DATASET.option_label(setup.dataset, t),
        "model": MODEL.option_label(setup.model, t),
    }


def describe_rows(setup: Setup, t: Words) -> str:
    y, names = setup.rows()[1], names_of(setup, t)
    if setup.dataset == "imbalanced":
        return t("setup.imbalanced", rows=len(y), baseline=1 - y.mean(), **names)
    if isinstance(setup.dataset, OwnTable) and setup.dataset.origin.usable_rows > len(y):
        return t("setup.sample", rows=len(y), of=setup.dataset.origin.usable_rows, **names)
    return t("setup.rows", rows=len(y), **names)


def describe(setup: Setup, t: Words) -> str:
    return f"{describe_rows(setup, t)} · {MODEL.option_label(setup.model, t)}"
