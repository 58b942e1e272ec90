"""One uploaded file, and the table that is read from it."""

from core.errors import InputError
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

    def read(self, hints: Dialect, kinds: dict[str, Kind]) -> Table:
        args = self.data, self.name, hints, dict(kinds)

        def work(job: Job[Table]) -> Table:
            table, self._table_size = job.call(_read_and_measure, *args)
            return table

        return self.reading.result((hints, frozenset(kinds.items())), work)

    def close(self) -> None:
        """Empties it, because Streamlit holds on to it through the widgets' callbacks."""
        self.reading.forget()
        self.data, self._table_size = b"", 0


def _read_and_measure(
    data: bytes, name: str, hints: Dialect, kinds: dict[str, Kind]
) -> tuple[Table, int]:
    table = _read(data, name, hints, kinds)
    return table, int(table.frame.memory_usage(deep=True).sum())


def _read(data: bytes, name: str, hints: Dialect, kinds: dict[str, Kind]) -> Table:
    """A type that was declared for a column which the file lacks is passed over."""
    try:
        return read_table(data, name, hints, kinds)
    except InputError as error:
        if error.code != "no_column":
            raise
    table = read_table(data, name, hints)
    kinds = {column: kind for column, kind in kinds.items() if column in table.kinds}
    return read_table(data, name, hints, kinds) if kinds else table
