"""One visitor's file and all that comes of it. It lives in their session and nowhere else."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tools.audit.questions import default_target
from tools.audit.reading.table import Dialect, Kind, Table
from tools.audit.results import Audit, AuditAnswers
from tools.audit.run import audit_table

from .jobs import Job
from .steps import Step, Ticket
from .table_file import TableFile

_DEPENDENT_ANSWERS = {
    "time": ("order_is_time", "gap"),
    "order_is_time": ("time", "gap"),
    "task": ("metric",),
}
_OPPOSITE_ANSWERS = {"unknown": "keep", "keep": "unknown"}  # a column can be in only one


class Upload:
    def __init__(
        self, name: str, data: bytes, is_present: Callable[[], bool], *, is_sample: bool = False
    ) -> None:
        self._ticket = Ticket(self._file_bytes, is_present)
        self.name, self.is_sample = name, is_sample
        self.file = TableFile(name, data, self._ticket)
        self.test: TableFile | None = None  # a test set that the visitor split off themselves
        self.hints = Dialect()
        self.test_sheet: str | None = None
        self.kinds: dict[str, Kind] = {}
        self.has_started_afresh = False  # another table came, and the last one's answers are gone
        self._columns: set[str] = set()  # of the last table that was read
        self._is_new = False
        self.inspected: str | None = None  # the column whose type is on show
        self.target: str | None = None
        self.chosen_target: str | None = None
        self._targets: list[str] = []  # the chosen one, then its stand-ins
        self.given: dict[str, Any] = {}  # the fields of AuditAnswers that the visitor has set
        self.auditing: Step[Audit] = Step("auditing", self._ticket)

    @property
    def data(self) -> bytes:
        return self.file.data

    @property
    def size(self) -> int:
        test = self.test
        return self.file.size + (test.size if test else 0)

    def put(self, name: str, data: bytes, *, is_sample: bool = False) -> None:
        """A corrected file keeps the answers and the test file."""
        self.auditing.forget()
        self.file.close()
        if self.test:
            self.test.reading.forget()
        self._ticket.give_up()  # or a large file would take a small one's place
        self.hints = Dialect(sheet=self.hints.sheet if name == self.name else None)
        self.name, self.is_sample, self._is_new = name or self.name, is_sample, True
        self.file, self.has_started_afresh = TableFile(name, data, self._ticket), False

    def table(self) -> Table:
        table = self.file.read(self.hints, self.kinds)
        earlier, is_new = self._columns, self._is_new
        self._columns, self._is_new = set(table.kinds), False
        if is_new and len(earlier & self._columns) <= len(earlier) / 2:
            answered = any(each is not None for each in self.given.values())
            self.has_started_afresh = answered or self.test is not None
            self.given, self.kinds, self._targets, self.chosen_target = {}, {}, [], None
            self.remove_test()
            return self.file.read(self.hints, self.kinds)
        return table

    def test_table(self) -> Table | None:
        hints = replace(self.hints, sheet=self.test_sheet)
        return self.test.read(hints, self.kinds, like=self.table()) if self.test else None

    def put_test(self, name: str, data: bytes) -> None:
        self.remove_test()
        self.test, self.test_sheet = TableFile(name, data, self._ticket), None
        self._ticket.give_up()

    def remove_test(self) -> None:
        test, self.test = self.test, None
        if test:
            test.close()
        self.auditing.cancel()

    def target_in(self, table: Table) -> str:
        """If a reading option hides the chosen column, another stands in until it is back."""
        target = next((each for each in self._targets if each in table.kinds), None)
        if target is None:
            self._targets.append(target := default_target(table))
        if target != self.target:
            self.target = target
            self.answer("task", None)
        return target

    def answers(self, table: Table) -> AuditAnswers:
        """Those about a column that is missing now are left out, but not forgotten."""
        target, given = self.target_in(table), dict(self.given)
        others = table.kinds.keys() - {target}
        for name in "group", "time":
            if given.get(name) and given[name] not in others:
                del given[name]
        for name in "unknown", "keep":
            given[name] = tuple(each for each in given.get(name, ()) if each in others)
        return AuditAnswers(target, **given)

    def audit(self, table: Table, answers: AuditAnswers) -> Audit:
        test, test_name = self.test_table(), self.test.name if self.test else "test.csv"

        def work(job: Job[Audit]) -> Audit:
            return audit_table(
                table,
                answers,
                file_name=self.name,
                test=test,
                test_name=test_name,
                call=job.call,
                progress=job.progress,
            )

        key = self.hints, self.test_sheet, frozenset(self.kinds.items()), answers
        audit = self.auditing.result(key, work)
        self._ticket.give_up()
        return audit

    def answer(self, name: str, value: object) -> None:
        """A new answer also withdraws those that only made sense beside the old one."""
        for dependent in _DEPENDENT_ANSWERS.get(name, ()):
            self.given.pop(dependent, None)
        self.given[name] = value
        if isinstance(value, tuple) and (opposite := _OPPOSITE_ANSWERS.get(name)):
            before = self.given.get(opposite, ())
            self.given[opposite] = tuple(each for each in before if each not in value)

    def set_hint(self, name: str, value: Any) -> None:
        self.hints = replace(self.hints, **{name: value})
        self.auditing.forget()

    def set_kind(self, column: str, kind: Kind | None) -> None:
        """None leaves the column's type to be detected."""
        self.kinds.pop(column, None)
        if kind:
            self.kinds[column] = kind
        if column == self.target:  # the task may change with it
            self.answer("task", None)
        self.auditing.cancel()

    def set_target(self, target: str) -> None:
        self.chosen_target, self._targets = target, [target]
        self.auditing.forget()

    def close(self) -> None:
        self.auditing.forget()
        self.remove_test()
        self.file.close()

    def _file_bytes(self) -> int:
        return len(self.data) + (len(self.test.data) if self.test else 0)
