"""`splitlab audit`: find the leaks in a table, and score it without them."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from pathlib import Path

from . import outputs

_KINDS = "number, category, date, id or text"


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a CSV, TSV, Excel or Parquet file")
    parser.add_argument("--target", required=True, metavar="COL", help="the column to predict")
    parser.add_argument(
        "--test", type=Path, metavar="FILE", help="test rows that are already split off"
    )

    add = parser.add_argument_group("what only you can know").add_argument
    add("--group", metavar="COL", help="a person or thing with several rows")
    add("--no-group", dest="group", action="store_const", const=False, help="do not split by one")
    add("--time", metavar="COL", help="train on the past and test on the future of this column")
    add("--no-time", dest="time", action="store_const", const=False, help="time does not matter")
    add("--order-is-time", action="store_true", help="the order of the rows is their order in time")
    add("--gap", type=_count, metavar="N", help="time steps left out before each test block")
    add("--unknown", action="append", default=[], metavar="COL", help="not known when predicting")
    add("--keep", action="append", default=[], metavar="COL", help="legitimate, whatever is found")
    add("--keep-duplicates", action="store_true", help="identical rows are separate cases")
    add("--task", choices=["classification", "regression"])
    add("--metric", metavar="NAME", help="for example balanced_accuracy, roc_auc or r2")

    add = parser.add_argument_group("how the file is written (default: detected)").add_argument
    add("--encoding", metavar="NAME")
    add("--separator", metavar="CHAR", help="one character, or tab")
    add("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma")
    add("--date-order", choices=["dmy", "mdy"])
    add("--sheet", metavar="NAME")
    add("--test-sheet", metavar="NAME", help="of the test file, or else of the file itself")
    add("--header-row", type=int, metavar="N", help="counted from 1")
    add("--type", type=_typed, action="append", default=[], metavar="COL=KIND", help=_KINDS)

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--html", type=Path, metavar="OUT", help="also write a self-contained report")
    add("--script", type=Path, metavar="OUT", help="also write a script that gives the same score")
    add("--lang", choices=["en", "zh"], default="en")
    add("--fail-on-leak", action="store_true", help="exit with status 1 on evidence of a leak")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"needs a whole number from 0 up, not {text!r}")
    return int(text)


def _typed(text: str) -> tuple[str, str]:
    column, equals, kind = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"needs COL=KIND, where KIND is {_KINDS}")
    return column, kind


def run(options: Namespace) -> int:
    from core.errors import InputError
    from core.runtime.files import write_whole
    from lessons.practice.audit.report import html_report
    from lessons.practice.audit.summary import explain, text_summary
    from tools.audit.reading.files import read_file
    from tools.audit.reading.table import Dialect
    from tools.audit.results import AuditAnswers
    from tools.audit.run import audit_table

    outputs.check([options.html, options.script], [options.file, options.test], "the table itself")
    options.unknown, options.keep = tuple(options.unknown), tuple(options.keep)
    hints, answers = (
        {f.name: getattr(options, f.name) for f in fields(each)} for each in (Dialect, AuditAnswers)
    )
    try:
        table = read_file(options.file, Dialect(**hints), dict(options.type))
        test_path = options.test or (options.test_sheet and options.file)
        test_hints = Dialect(**hints | {"sheet": options.test_sheet})
        audit = audit_table(
            table,
            AuditAnswers(**answers),
            file_name=options.file.name,
            test=read_file(test_path, test_hints, like=table) if test_path else None,
            test_name=test_path.name if test_path else "",
            progress=_tick,
        )
    except InputError as error:
        raise OSError(explain(error, options.lang)) from error

    if options.json:
        print(json.dumps(audit.to_json(), indent=2, allow_nan=False))
    else:
        print(text_summary(audit, options.lang))
    if options.html:
        report = html_report(audit, options.file.name, options.lang)  # a name may not be UTF-8
        write_whole(options.html.resolve(), report.encode(errors="replace"))
    if options.script and not audit.script:
        print(f"splitlab: there is no score, so {options.script} was not written.", file=sys.stderr)
    elif options.script:
        write_whole(options.script.resolve(), audit.script.encode(errors="backslashreplace"))
    return outputs.LEAK_FOUND if options.fail_on_leak and audit.has_leak else 0


def _tick(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"{done}/{total}", end="\r", file=sys.stderr, flush=True)
