import gc

import pytest

from core.runtime.syntax import parse


def test_the_collector_is_paused_for_a_parse_and_runs_again_even_after_an_error(monkeypatch):
    def failing(source):
        raise SyntaxError(f"collecting: {gc.isenabled()}")

    with monkeypatch.context() as patch:
        patch.setattr("ast.parse", failing)
        with pytest.raises(SyntaxError, match="collecting: False"):
            parse("x = 1")
    assert gc.isenabled()
