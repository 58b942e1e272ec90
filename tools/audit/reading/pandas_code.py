"""Writes the pandas code that reads a file again, for the user's script."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from .layout import Layout
from .numbers import COMMA_TO_POINT, TO_FLOAT
from .steps import Cleaned, blanking, literal
from .table import Dialect

_WIDTH = 100
_STRAY = "\0\ufeff\x1a"
_SHORTEST_RANGE = 5  # numbers
_ONE_CHUNK = 2**18  # cells; pandas guesses the types of a larger file piece by piece
_LARGEST_INTEGER = 2**63
_NOT_TEXT_TO_PANDAS = re.compile(
    r"(?i)\s*(?:[-+]?(?:[0-9.,]*(?:e[-+]?[0-9]+)?|inf|infinity)|true|false)\s*"
)
_MISSING_TO_PANDAS = re.compile(r"(?i)[-#<]?(?:n/?a|nan|null|none|1\.#[a-z]+|n/a n/a)>?")

Cells = Mapping[str, pd.Series]


def csv_code(
    text: str, dialect: Dialect, layout: Layout, cells: Cells, cleaned: Mapping[str, Cleaned]
) -> str:
    """`text` is the file's, before `mended`."""
    lines, arguments = [], ["path"]
    if mended(text) != text:
        removals = "".join(f'.replace({literal(each)}, "")' for each in _STRAY if each in text)
        opening = f"with open(path, encoding={literal(dialect.encoding)}) as file:"
        lines = ["import io", "", opening, f"    text = file.read(){removals}"]
        arguments = ["io.StringIO(text)"]
    elif dialect.encoding != "utf-8":
        arguments.append(f"encoding={literal(dialect.encoding)}")
    if dialect.separator != ",":
        arguments.append(f"sep={literal(dialect.separator)}")
    if text.startswith(" ") or any(f"{each} " in text for each in (dialect.separator, *"\r\n")):
        arguments.append("skipinitialspace=True")
    if not str(dialect.separator).isascii():
        arguments.append('engine="python"')
    elif len(cells) * len(layout.body) > _ONE_CHUNK:
        arguments.append("low_memory=False")
    if any(layout.below):
        arguments.append(f"nrows={len(layout.body)}")
    numbers, gaps, has_comma = _left_to_pandas(cells, cleaned)
    arguments += ['decimal=","'] * has_comma
    return "\n".join(lines + _reading("read_csv", arguments, layout, cells, cleaned, numbers, gaps))


def mended(text: str) -> str:
    """Without the stray characters and bare returns that `read_csv` trips over."""
    mark = "\ufeff" * text.startswith("\ufeff")  # pandas knows this one
    text = text.removeprefix(mark)
    for each in _STRAY:
        text = text.replace(each, "")
    return mark + (re.sub("\r\n?", "\n", text) if re.search("\r(?!\n)", text) else text)


def excel_code(sheet: str, layout: Layout, cells: Cells, cleaned: Mapping[str, Cleaned]) -> str:
    arguments = ["path", f"sheet_name={literal(sheet)}", 'engine="calamine"']
    if layout.below:  # here, nrows would count the skipped rows
        arguments.append(f"skipfooter={len(layout.below)}")
    return "\n".join(_reading("read_excel", arguments, layout, cells, cleaned))


def _reading(
    function: str,
    arguments: list[str],
    layout: Layout,
    cells: Cells,
    cleaned: Mapping[str, Cleaned],
    numbers: Collection[str] = (),
    gaps: Sequence[str] = (),
) -> list[str]:
    """One call, and the cleaning that is left. pandas parses `numbers`, given their `gaps`."""
    options, known_as = _placing(layout, list(cleaned))
    words = {
        name: [str(cell) for cell in column.dropna().unique().tolist()]
        for name, column in cells.items()
        if name in cleaned and name not in numbers and column.dtype.kind == "O"
    }
    types = {
        known_as[name]: "object" if cells[name].dtype == object else "str"
        for name, distinct in words.items()
        if cells[name].dtype == object or any(map(_NOT_TEXT_TO_PANDAS.fullmatch, distinct))
    }
    if types:
        options["dtype"] = _enclosed("{", [f"{literal(k)}: {v}" for k, v in types.items()], "}", 4)
    if gaps or any(any(map(_MISSING_TO_PANDAS.fullmatch, each)) for each in words.values()):
        options |= {"keep_default_na": "False", "na_values": _listing(["", *gaps], 4)}
    arguments = [*arguments, *(f"{option}={code}" for option, code in options.items())]
    lines = [_enclosed(f"table = pd.{function}(", arguments, ")")]
    if changes := [
        f"{literal(old)}: {literal(new)}" for new, old in known_as.items() if old != new
    ]:
        lines.append(_enclosed("table = table.rename(columns={", changes, "})"))
    return lines + _cleaning({name: cleaned[name] for name in cleaned if name not in numbers})


def parquet_code(
    stored: pd.DataFrame, levels: list[int], names: list[str], cleaned: Mapping[str, Cleaned]
) -> str:
    """`levels` are the parts of the index that become columns."""
    lines = ["table = pd.read_parquet(path)"]
    if levels:
        lines.append(f"table = table.reset_index(level={levels}, allow_duplicates=True)")
    stays = stored.index.nlevels - len(levels)
    if stays and (levels or not stored.index.identical(pd.RangeIndex(len(stored)))):
        lines.append("table = table.reset_index(drop=True)")
    if [*(stored.index.names[level] for level in levels), *stored.columns] != names:
        lines.append(_enclosed("table.columns = [", list(map(literal, names)), "]"))
    if empty := [literal(name) for name in names if name not in cleaned]:
        lines.append(_enclosed("table = table.drop(columns=[", empty, "])"))
    return "\n".join(lines + _cleaning(cleaned))


def _placing(layout: Layout, kept: list[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The options that find the table, and the name that pandas then gives each column."""
    options, header = {}, layout.header
    given = [cell if cell != "" else f"Unnamed: {i}" for i, cell in enumerate(header)]
    usable = all(isinstance(cell, str) and cell.isprintable() for cell in given)
    usable = usable and len(set(given)) == len(given) > 0 and not layout.has_row_names
    positions = [layout.positions[name] for name in kept]
    known_as = {name: str(given[layout.positions[name]]) for name in kept} if usable else {}
    usable = usable and sum(old != new for new, old in known_as.items()) <= len(kept) / 2

    skipped = layout.skipped
    if header and not usable:
        skipped = sorted([*skipped, layout.header_row - 1])
    if skipped:
        is_top = skipped[-1] == len(skipped) - 1
        options["skiprows"] = str(len(skipped)) if is_top else _positions(skipped)
    if layout.widths != {len(kept)}:
        options["usecols"] = _positions(positions)
        if usable and max(layout.widths) > len(header):
            options["index_col"] = "False"
    if usable:
        return options, known_as
    numbered = kept == [f"column {number}" for number in range(1, len(kept) + 1)]
    counting = f'[f"column {{n + 1}}" for n in range({len(kept)})]'
    options |= {"header": "None", "names": counting if numbered else _listing(kept, 4)}
    return options, {name: name for name in kept}


def _left_to_pandas(
    cells: Cells, cleaned: Mapping[str, Cleaned]
) -> tuple[list[str], list[str], bool]:
    """The columns that `read_csv` can parse, their words for a gap, and if it needs a comma."""
    plain: dict[str, list[str]] = {}
    for name, column in cleaned.items():
        values = column.values.to_numpy()
        if column.steps[-1:] != (TO_FLOAT,) or np.nanmax(np.abs(values)) >= _LARGEST_INTEGER:
            continue
        blank = np.isnan(values)
        gaps = sorted(cells[name][blank].dropna().unique()) if blank.any() else []
        is_simple = set(column.steps) <= {blanking(gaps), COMMA_TO_POINT, TO_FLOAT}
        if is_simple and not re.search("[0-9]", "".join(gaps)):  # pandas compares gaps as numbers
            plain[name] = gaps
    commas = [name for name in plain if COMMA_TO_POINT in cleaned[name].steps]
    if commas:
        plain = {name: gaps for name, gaps in plain.items() if not _has_point(cells[name], gaps)}
    words = sorted({word for gaps in plain.values() for word in gaps})
    if words and any(cells[name].isin(words).any() for name in cleaned if name not in plain):
        plain, words = {name: gaps for name, gaps in plain.items() if not gaps}, []
    return list(plain), words, any(name in plain for name in commas)


def _has_point(cells: pd.Series, gaps: list[str]) -> bool:
    return bool((cells.str.contains(".", regex=False) & ~cells.isin(gaps)).any())


def _cleaning(cleaned: Mapping[str, Cleaned]) -> list[str]:
    """Columns that take the same steps share a loop."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, column in cleaned.items():
        if column.steps:
            alike.setdefault(column.steps, []).append(literal(name))
    lines = []
    for chain, names in alike.items():
        if len(names) == 1:
            lines.append(_assignment(f"table[{names[0]}]", chain, ""))
        else:
            lines.append(_enclosed("for name in [", names, "]:"))
            lines.append(_assignment("table[name]", chain, "    "))
    return lines


def _assignment(column: str, chain: Sequence[str], indent: str) -> str:
    line = f"{indent}{column} = {column}{''.join(chain)}"
    if len(line) <= _WIDTH:
        return line
    inner = [f"{indent}    {part}" for part in (column, *chain)]
    return "\n".join([f"{indent}{column} = (", *inner, f"{indent})"])


def _listing(values: Collection[str], indent: int) -> str:
    return _enclosed("[", list(map(literal, values)), "]", indent)


def _positions(numbers: list[int]) -> str:
    """Evenly spaced numbers become a range."""
    parts, start = [], 0
    while start < len(numbers):
        stop = start + 1
        step = numbers[stop] - numbers[start] if stop < len(numbers) else 1
        while stop < len(numbers) and numbers[stop] - numbers[stop - 1] == step:
            stop += 1
        if stop - start < _SHORTEST_RANGE:
            stop = start + 1
            parts.append(str(numbers[start]))
        else:
            parts.append(f"*{range(numbers[start], numbers[stop - 1] + 1, step)}")
        start = stop
    return _enclosed("[", parts, "]", 4)


def _enclosed(opening: str, parts: list[str], closing: str, indent: int = 0) -> str:
    """The parts on one line if they fit, or else on as few as they need."""
    line = f"{opening}{', '.join(parts)}{closing}"
    room = _WIDTH - (len("    na_values=,") if indent else 0)
    if len(line) <= room and "\n" not in line:
        return line
    margin = " " * (indent + 3)
    lines = [margin]
    for part in parts:
        is_full = len(lines[-1]) + len(part) + 2 > _WIDTH or "\n" in lines[-1] + part
        if is_full and lines[-1] != margin:
            lines.append(margin)
        lines[-1] += f" {part},"
    return "\n".join([opening, *lines, " " * indent + closing])
