"""`splitlab`: serve the lessons."""

import signal
import socket
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from . import course

APP = Path(__file__).resolve().parent.parent / "app.py"
_USUAL_PORTS = range(8501, 8601)
_LOOPBACK = "127.0.0.1"
_PROBE_SECONDS = 0.3  # Windows takes two seconds to refuse


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.add_argument("--classroom", action="store_true", help="let the local network in")
    course.add_flag(parser)


def run(options: Namespace) -> int:
    host = "0.0.0.0" if options.classroom else _LOOPBACK
    flags = [f"--server.address={host}", f"--server.port={_port(host, options.port)}"]
    if options.no_browser:
        flags.append("--server.headless=true")
    if "course" in options:
        _serve_course(options)

    from click import Abort

    from pages.streamlit_internals import run_command

    # Streamlit's own command finds the config file beside app.py.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # the server has its own way to stop
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(Abort):  # Ctrl+C is the usual way to stop, and no error
        run_command(["run", str(APP), *flags])
    print("splitlab has stopped.")
    return 0


def _serve_course(options: Namespace) -> None:
    """Streamlit runs the app in this process, so the pages will find the course where it is put."""
    from lessons.courses.summary import summary
    from pages.shell.course import serve

    chosen = course.chosen(options)
    print(summary(chosen), flush=True)
    serve(chosen)


def _port(host: str, named: int | None) -> int:
    ports = _USUAL_PORTS if named is None else [named]
    for port in ports:
        if _is_free(host, port):
            return port
    raise OSError(
        f"port {ports[0]} is busy or not allowed. "
        "Pick another from 1024 to 65535, or leave out --port to take a free one."
    )


def _is_free(host: str, port: int) -> bool:
    """Binding is not enough of a test, since macOS lets loopback and the network bind apart."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError):
        return False
    with socket.socket() as probe:
        probe.settimeout(_PROBE_SECONDS)
        return probe.connect_ex((_LOOPBACK, port)) != 0
