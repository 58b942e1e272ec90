"""Gives a piece of code the imports and definitions that it needs to run without splitlab.

The definitions are copied from the functions that ran. The code that calls them is typed by hand
in each lesson, and only the tests keep it in step with the page, by comparing what it prints.
"""

import ast
import builtins
import sys
from collections import defaultdict
from functools import lru_cache
from importlib.util import resolve_name
from types import ModuleType

from sklearn import feature_selection, metrics, model_selection, neighbors, preprocessing

from .names import Binding, ScriptError, binding_of, check_runs_alone, global_names, top_level

_LINE_LENGTH = 88
_OUR_PACKAGES = ("core", "lessons", "tools")
_ALWAYS_KNOWN = {
    name: module.__name__
    for module in (feature_selection, metrics, model_selection, neighbors, preprocessing)
    for name in module.__all__
}


@lru_cache(maxsize=512)
def standalone(code: str, *modules: ModuleType) -> str:
    """`code`, after the imports and definitions that it needs from `modules`.

    `np` and the names of scikit-learn's commonest modules are always known. Any other name that
    cannot be carried into the script raises ScriptError.
    """
    check_runs_alone(code, _OUR_PACKAGES)
    preamble = _Preamble()
    needed, bound = global_names(code)
    for name in needed:
        home = next((module for module in modules if name in top_level(module)), None)
        if home:
            preamble.take(name, home)
        elif name in _ALWAYS_KNOWN:
            preamble.add_import(name, _ALWAYS_KNOWN[name], name)
        elif name == "np":
            preamble.add_import(name, "", "numpy as np")
        elif not hasattr(builtins, name):
            places = ", ".join(module.__name__ for module in modules)
            raise ScriptError(f"The script uses {name!r}, which is not defined in: {places}.")
    if hidden := sorted(bound & preamble.defined_names):
        raise ScriptError(f"The script rebinds {hidden[0]!r}, which its functions need.")
    return preamble.before(code)


class _Preamble:
    """The imports and definitions that a script has been found to need."""

    def __init__(self) -> None:
        self.defined_names: set[str] = set()
        self._meanings: dict[str, str] = {}
        self._imports: dict[str, set[str]] = defaultdict(set)  # by origin; "" for `import x`
        self._definitions: dict[str, bool] = {}  # the code, and whether it is a plain constant

    def take(self, name: str, module: ModuleType) -> None:
        """Add what `name` means in `module`, after everything that it needs in turn."""
        binding = binding_of(name, module)
        statement = binding.statement
        if binding.alias is None:
            self._define(name, binding, module)
        elif not isinstance(statement, ast.ImportFrom):
            self.add_import(name, "", ast.unparse(binding.alias))
        elif statement.level or str(statement.module).partition(".")[0] in _OUR_PACKAGES:
            origin = "." * statement.level + (statement.module or "")
            self.take(binding.alias.name, sys.modules[resolve_name(origin, module.__package__)])
            if name != binding.alias.name:
                renaming = f"{name} = {binding.alias.name}"
                self._claim(name, renaming)
                self._definitions[renaming] = False
        else:
            self.add_import(name, str(statement.module), ast.unparse(binding.alias))

    def add_import(self, name: str, origin: str, imported: str) -> None:
        if origin.partition(".")[0] in _OUR_PACKAGES or imported.partition(".")[0] in _OUR_PACKAGES:
            raise ScriptError(f"A script cannot import {imported}. Import its names one by one.")
        self._claim(name, f"{origin} {imported}")
        self._imports[origin].add(imported)

    def before(self, code: str) -> str:
        imports = [f"import {each}" for each in sorted(self._imports[""])]
        imports += [
            _import_line(origin, names) for origin, names in sorted(self._imports.items()) if origin
        ]
        constants = [text for text, is_plain in self._definitions.items() if is_plain]
        others = [text for text, is_plain in self._definitions.items() if not is_plain]
        top = "\n\n".join("\n".join(lines) for lines in (imports, constants) if lines)
        parts = filter(None, [top, *others, code.strip()])
        return ("\n\n\n" if others else "\n\n").join(parts) + "\n"

    def _define(self, name: str, binding: Binding, module: ModuleType) -> None:
        if not self._claim(name, binding.code):
            return
        check_runs_alone(binding.code, _OUR_PACKAGES)
        used, bound = global_names(binding.code)
        needed = [each for each in used if each in top_level(module) or not hasattr(builtins, each)]
        for each in sorted(bound):
            self._claim(each, binding.code)  # `A, B = 1, 2` also binds the one not asked for
        self.defined_names |= bound
        for each in needed:
            self.take(each, module)
        # A constant goes at the top, unless it has to come after a function that it calls.
        is_function = isinstance(binding.statement, ast.FunctionDef | ast.ClassDef)
        must_wait = any(not self._definitions.get(self._meanings[each], True) for each in needed)
        self._definitions[binding.code] = not (is_function or must_wait)

    def _claim(self, name: str, meaning: str) -> bool:
        """Note what a name stands for. A script has one namespace, so it can be one thing only."""
        is_new = name not in self._meanings
        if self._meanings.setdefault(name, meaning) != meaning:
            raise ScriptError(f"{name!r} would mean two things in one script. Rename one of them.")
        return is_new


def _import_line(origin: str, names: set[str]) -> str:
    line = f"from {origin} import {', '.join(sorted(names))}"
    if len(line) <= _LINE_LENGTH:
        return line
    return f"from {origin} import (\n" + "".join(f"    {name},\n" for name in sorted(names)) + ")"
