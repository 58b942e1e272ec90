"""Each subcommand adds its flags, and imports what is slow when it is run."""

import argparse
import io
import os
import sys

from . import audit, check, export, serve, warm

BAD_INPUT = 2


def run() -> None:
    parser = argparse.ArgumentParser(
        prog="splitlab", description="With no command, serve the lessons and open the browser."
    )
    serve.add_flags(parser)
    parser.set_defaults(run=serve.run)
    subcommands = parser.add_subparsers(title="commands", metavar="")
    for name, module, purpose in (
        ("audit", audit, "find the leaks in a table"),
        ("check", check, "find the leaks in notebooks and scripts, without running them"),
        ("export", export, "write the course as a web page, notebooks and a teacher's guide"),
        ("warm", warm, "compute the lessons' results ahead of a class"),
    ):
        subcommand = subcommands.add_parser(name, help=purpose, description=purpose)
        module.add_flags(subcommand)
        subcommand.set_defaults(run=module.run)

    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its local code page. A console keeps its own
            # encoding, which may lack a character.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    options = parser.parse_args()
    try:
        sys.exit(options.run(options))
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os._exit(0)
    except OSError as error:
        parser.exit(BAD_INPUT, f"splitlab: {error}\n")
