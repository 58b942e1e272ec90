"""One uploaded file, and the table that is read from it."""

from tools.audit.reading.read import read_table
from tools.audit.reading.table import Dialect, Kind, Table

from .jobs import Job
from .steps import Step, Ticket


class TableFile:
    def __init__(self, name: str, data: bytes, ticket: Ticket) -> None:
        self.name, self.data = name, data
        self.reading: Step[Table] = Step("reading", ticket)
        self._table_size = len(data)  # a guess, until it is read

    @property
    def size(self) -> int:
        """The bytes that the file and its table take in memory."""
        return len(self.data) + self._table_size

    def read(self, hints: Dialect, kinds: dict[str, Kind], like: Table | None = None) -> Table:
        args = self.data, self.name, hints, dict(kinds), like

        def work(job: Job[Table]) -> Table:
            table, self._table_size = job.call(_read_and_measure, *args)
            return table

        return self.reading.result((hints, frozenset(kinds.items()), id(like)), work)

    def close(self) -> None:
        """Empties it, because Streamlit holds on to it through the widgets' callbacks."""
        self.reading.forget()
        self.data, self._table_size = b"", 0


def _read_and_measure(
    data: bytes, name: str, hints: Dialect, kinds: dict[str, Kind], like: Table | None
) -> tuple[Table, int]:
    table = read_table(data, name, hints, kinds, like=like, ignore_absent=True)
    return table, int(table.frame.memory_usage(deep=True).sum())
