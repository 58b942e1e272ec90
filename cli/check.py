"""`splitlab check`: read notebooks and scripts for the lines that leak."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from . import outputs

_SUFFIXES = (".py", ".ipynb")
_NOT_OURS = ("site-packages", "node_modules", "__MACOSX")


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a .py or .ipynb file, or a folder")
    add("--json", action="store_true", help="print one JSON object")
    add("--html", type=Path, metavar="OUT", help="also write a self-contained report")
    add("--lang", choices=["en", "zh"], default="en")
    add("--fail-on-leak", action="store_true", help="exit with status 1 if a score is inflated")


def run(options: Namespace) -> int:
    from core.runtime.files import write_whole
    from lessons.kit.text import printable
    from lessons.practice.check import wording, words
    from lessons.practice.check.costs import kept_cost
    from lessons.practice.check.summary import text_summary
    from tools.check.run import check_file

    t = words(options.lang)
    if missing := [path for path in options.paths if not path.exists()]:
        raise OSError(printable(t("refusals.missing", path=missing[0])))
    files = list(dict.fromkeys(file for path in options.paths for file in _files(path)))
    if not files:
        raise OSError(printable(t("refusals.none", path=options.paths[0])))
    outputs.check([options.html], files, "one of the files to check")

    reports, costs = list(map(check_file, files)), cache(kept_cost)
    refusals = [printable(f"{r.path}: {wording.verdict(r, t)}") for r in reports if r.refusal]
    if len(reports) == len(refusals) == 1:
        raise OSError(refusals[0])
    if options.json:
        print(json.dumps({"files": [each.to_json() for each in reports]}, indent=2))
        sys.stderr.writelines(f"splitlab: {each}\n" for each in refusals)
    else:
        print(text_summary(reports, costs, options.lang))
    if options.html:
        from lessons.practice.check.report import html_report

        page = html_report(reports, costs, options.lang)
        write_whole(options.html.resolve(), page.encode(errors="replace"))
    return outputs.LEAK_FOUND if options.fail_on_leak and any(r.inflates for r in reports) else 0


def _files(path: Path) -> Iterator[Path]:
    """Hidden folders hold checkpoints and environments, which are nobody's homework."""
    if not path.is_dir():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in _NOT_OURS)
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from (each for each in files if each.suffix.lower() in _SUFFIXES and each.is_file())
