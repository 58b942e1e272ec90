"""See why one test score means little, and how leakage inflates it.

The names below are splitlab's public interface. Each is imported on first use, so that the command
starts without waiting for scikit-learn.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .core.comparison import compare
    from .core.errors import LeakWarning
    from .core.folds import fold_scores
    from .core.leaks import leak
    from .core.nested import nested_cv
    from .core.splits import sample_worth, split_spread
    from .tools.audit.run import audit

_HOMES = {
    "LeakWarning": ".core.errors",
    "audit": ".tools.audit.run",
    "compare": ".core.comparison",
    "fold_scores": ".core.folds",
    "leak": ".core.leaks",
    "nested_cv": ".core.nested",
    "sample_worth": ".core.splits",
    "split_spread": ".core.splits",
}
__all__ = [
    "LeakWarning",
    "audit",
    "compare",
    "fold_scores",
    "leak",
    "nested_cv",
    "sample_worth",
    "split_spread",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
