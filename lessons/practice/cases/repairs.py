"""The flawed cases as functions for a student to repair, and the cell that defines `check`."""

import re
import textwrap
from types import ModuleType

from lessons.kit.script_maker.bodies import body_of
from lessons.kit.script_maker.standalone import standalone
from lessons.kit.text import Words, templates

from . import checking
from .case import CASES, Case
from .experiment import AS_WRITTEN, NOTEBOOKS
from .notebooks import tables

FLAWED = {case.name: case for case in CASES if case.is_flawed}
TITLE = "# @title "  # Colab shows the rest of this line in place of the cell
_RETURN = re.compile(r'return score, score_on\(new, "(?P<label>\w+)", (?P<steps>.+)\)')


def to_edit(case: Case, version: str = AS_WRITTEN) -> str:
    """A cell with one version of the script as a function, and the call that checks it."""
    steps = _ending(case, version)["steps"]
    model = f"make_pipeline({steps})" if re.match(r"\w+,", steps) else steps
    body = textwrap.indent(f"{case.code(version)}\nreturn score, {model}", "    ")
    function = f"def {case.name}(df):\n{body}"
    whole = standalone(function, NOTEBOOKS[case.name], tables)
    return f'{whole}\n\ncheck("{case.name}", {case.name})'


def setup(t: Words) -> str:
    """Each story has a `draw` of its own, so each is stored before the next is defined."""
    texts = templates(t.folder, t.lang)
    said = {key.removeprefix("check."): texts[key] for key in texts if key.startswith("check.")}
    parts = [_defining("check, example", checking)]
    for name, case in FLAWED.items():
        facts = _ending(case, AS_WRITTEN)["label"], case.least, t(f"{name}.hint")
        parts.append(_defining("draw", NOTEBOOKS[name]))
        parts.append(f"STORIES[{name!r}] = draw, *{facts!r}")
    pieces = dict.fromkeys(each.strip() for part in parts for each in part.split("\n\n\n"))
    title = TITLE + t("notebook.setup")
    return "\n\n\n".join([title, *filter(None, pieces), f"SAID.update({said!r})"])


def _defining(names: str, module: ModuleType) -> str:
    return standalone(names, module).removesuffix(f"{names}\n")


def _ending(case: Case, version: str) -> re.Match[str]:
    found = _RETURN.search(body_of(getattr(NOTEBOOKS[case.name], version)))
    assert found, "A version must end as notebooks/__init__.py describes."
    return found
