"""HTML, from templates that escape every value, and the style sheet of the blocks."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from . import charts
from .blocks import Cards, Code, Plain, PlainTable, Stats

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parents[2]),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["charts"] = charts  # for the colours
_MACROS = {Plain: "plain", PlainTable: "table", Stats: "stats", Code: "code", Cards: "cards"}


def render(template: str, /, **values: Any) -> Markup:
    """`template` is a path from the project's root, so that each folder keeps its own."""
    return Markup(_TEMPLATES.get_template(template).render(values))


def block_html(block: Plain | PlainTable | Stats | Code | Cards, **options: Any) -> Markup:
    """One of the blocks that Markdown cannot express. `options` go to its macro."""
    return macro(_MACROS[type(block)], block, **options)


def macro(name: str, /, *values: Any, **options: Any) -> Markup:
    """One of the macros of `blocks.html`."""
    macros = _TEMPLATES.get_template("lessons/kit/blocks.html").module
    return Markup(getattr(macros, name)(*values, **options))


def styled(content: str, style: str) -> Markup:
    """Our own Markdown or HTML in one of the text styles. `content` is not escaped."""
    return render("lessons/kit/styled.html", content=Markup(content), style=style)


def joined_scripts(folder: Path, *names: str) -> str:
    """The scripts that the app and the export share, and then the named ones of this folder."""
    shared = [
        Path(__file__).with_name(each) for each in ("storage", "tapping", "gliding", "motion")
    ]
    paths = [*shared, *(folder / name for name in names)]
    return "\n".join(path.with_suffix(".js").read_text(encoding="utf-8") for path in paths)
