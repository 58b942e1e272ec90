"""The one way in which tests make do with less than a whole experiment."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from core.runtime.fetch import Fetch


@contextmanager
def shortened(length):
    """Cut every study to its first tasks. `length` counts them, or is a function of the study.

    Tasks that only make sense together count as one, and None leaves a study whole.
    """
    whole = Fetch.partial

    def partial(fetch, study, at_least=1):
        count = length(study) if callable(length) else length
        if count is None:
            return whole(fetch, study, at_least)
        return whole(fetch, replace(study, tasks=study.tasks[: count * study.step]), at_least)

    with patch.object(Fetch, "partial", partial):
        yield
