"""A function's body, as lines to show or to put in a script."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache

from core.runtime.syntax import parse

from .names import ScriptError

Function = Callable[..., object]


def body_of(function: Function) -> str:
    """All its statements, without its signature and docstring."""
    lines, statements = _parsed(function)
    return textwrap.dedent("\n".join(lines[statements[0].lineno - 1 :]))


def before_return(function: Function) -> str:
    """Its statements up to the `return` that ends it."""
    lines, statements = _parsed(function)
    end = _only_return(function).lineno
    return textwrap.dedent("\n".join(lines[statements[0].lineno - 1 : end - 1])).rstrip()


def assigning(function: Function, names: str) -> str:
    """Statements that leave what it returns in `names`, such as "X, y"."""
    value = _returned(function)
    last = "" if value == names else f"{names} = {value}"
    return f"{before_return(function)}\n{last}".strip()


def expression_of(function: Function) -> str:
    """What it returns, if that is all that it does."""
    if before_return(function):
        raise ScriptError(f"{function.__name__} goes into a script as one expression. Make it one.")
    return _returned(function)


def _returned(function: Function) -> str:
    source = "\n".join(_parsed(function)[0])
    statement = str(ast.get_source_segment(source, _only_return(function), padded=True))
    return textwrap.dedent(statement).removeprefix("return ")


def _only_return(function: Function) -> ast.Return:
    statements = _parsed(function)[1]
    returns = [node for each in statements for node in ast.walk(each) if type(node) is ast.Return]
    if returns != statements[-1:]:
        raise ScriptError(f"{function.__name__} must have one return, at its end, to be shown.")
    return returns[0]


@cache
def _parsed(function: Function) -> tuple[list[str], list[ast.stmt]]:
    source = textwrap.dedent(inspect.getsource(function)).strip()
    (definition,) = parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    return source.splitlines(), definition.body[1 if ast.get_docstring(definition) else 0 :]
