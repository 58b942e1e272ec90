"""Writes the pandas code that reads a file again, for the user's script.

pandas is left nothing to guess: it reads the cells as they are, and our steps do the rest.
"""

import re
from collections.abc import Mapping
from inspect import getsource

from .layout import Layout
from .steps import HELPERS, Cleaned, Step, literal
from .table import Dialect

_STRAY = "\0\ufeff\x1a"
_ONLY_BLANKS = 'keep_default_na=False, na_values=[""]'


def csv_code(text: str, dialect: Dialect, layout: Layout, cleaned: Mapping[str, Cleaned]) -> str:
    """`text` is the file's, before `mended`."""
    lines, source = [], f"path, encoding={literal(dialect.encoding)}"
    if mended(text) != text:
        removals = "".join(f'.replace({literal(each)}, "")' for each in _STRAY if each in text)
        lines = ["import io", f"with open({source}) as file:", f"    text = file.read(){removals}"]
        source = "io.StringIO(text)"
    arguments = [source, f"sep={literal(dialect.separator)}", "skipinitialspace=True", "dtype=str"]
    if not str(dialect.separator).isascii():
        arguments.append('engine="python"')
    if any(layout.below):
        arguments.append(f"nrows={len(layout.body)}")
    return "\n".join(lines + _reading("read_csv", arguments, layout, cleaned))


def mended(text: str) -> str:
    """Without the stray characters and bare returns that `read_csv` trips over."""
    mark = "\ufeff" * text.startswith("\ufeff")  # pandas knows this one
    text = text.removeprefix(mark)
    for each in _STRAY:
        text = text.replace(each, "")
    return mark + (re.sub("\r\n?", "\n", text) if re.search("\r(?!\n)", text) else text)


def excel_code(sheet: str, layout: Layout, cleaned: Mapping[str, Cleaned]) -> str:
    arguments = ["path", f"sheet_name={literal(sheet)}", 'engine="calamine"', "dtype=object"]
    if layout.below:  # here, nrows would count the skipped rows
        arguments.append(f"skipfooter={len(layout.below)}")
    return "\n".join(_reading("read_excel", arguments, layout, cleaned))


def parquet_code(levels: list[int], names: list[str], cleaned: Mapping[str, Cleaned]) -> str:
    """`levels` are the parts of the index that become columns."""
    lines = ["table = pd.read_parquet(path)"]
    if levels:
        lines.append(f"table = table.reset_index(level={levels}, allow_duplicates=True)")
    lines.append(f"table = table.reset_index(drop=True).set_axis({literal(names)}, axis=1)")
    if empty := [name for name in names if name not in cleaned]:
        lines.append(f"table = table.drop(columns={literal(empty)})")
    return "\n".join(lines + _cleaning(cleaned))


def _reading(
    function: str, arguments: list[str], layout: Layout, cleaned: Mapping[str, Cleaned]
) -> list[str]:
    """The call that finds the table and gives its columns our names, and then the cleaning."""
    kept, skipped, placing = list(cleaned), layout.skipped, [_ONLY_BLANKS]
    if layout.header != kept or layout.widths != {len(kept)}:
        placing.append(f"header=None, names={literal(kept)}")
        skipped = sorted([*skipped, layout.header_row - 1]) if layout.header else skipped
    if skipped:
        placing.append(f"skiprows={skipped}")
    if layout.widths != {len(kept)}:
        placing.append(f"usecols={[layout.positions[name] for name in kept]}")
    call = [f"    {', '.join(part)}," for part in (arguments, placing)]
    return [f"table = pd.{function}(", *call, ")", *_cleaning(cleaned)]


def _cleaning(cleaned: Mapping[str, Cleaned]) -> list[str]:
    """Columns that take the same steps share a loop."""
    alike: dict[tuple[Step, ...], list[str]] = {}
    for name, column in cleaned.items():
        if column.steps:
            alike.setdefault(column.steps, []).append(name)
    arguments = {argument for chain in alike for each in chain for argument in each.arguments}
    lines = [f"\n{getsource(helper)}" for helper in HELPERS if helper in arguments]
    for chain, names in alike.items():
        lines.append(f"for name in {literal(names)}:")
        lines += [f"    table[name] = table[name]{each}" for each in chain]
    return lines
