import io
import sys

import pytest


@pytest.mark.parametrize("name", ["stdout", "stderr"])
@pytest.mark.parametrize(
    ("is_console", "written"), [(False, "é患".encode()), (True, b"\xe9\\u60a3")]
)
def test_redirected_output_is_utf_8_whatever_the_code_page(
    monkeypatch, run_command, name, is_console, written
):
    class Bytes(io.BytesIO):
        def isatty(self):
            return is_console

    stream = io.TextIOWrapper(Bytes(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, name, stream)
    monkeypatch.setattr("cli.serve.run", lambda _: print("é患", end="", file=stream))
    run_command()
    assert stream.buffer.getvalue() == written
