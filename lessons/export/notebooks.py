"""A lesson as a Jupyter notebook: its recipe, what the student writes, and its scripts last."""

import json
import re
from collections.abc import Iterator

from lessons.kit.blocks import Plain, Recipe, Script, Text, walk
from lessons.kit.lesson import Lesson
from lessons.kit.markup import block_html
from lessons.kit.scripts import needs_upgrade
from lessons.kit.setups import DATASET
from lessons.kit.text import Words
from lessons.practice.cases import lesson as cases
from lessons.practice.cases import repairs

from . import INDEX, words
from .links import relink
from .packing import Json
from .tasks import tasks_of
from .variants import ExportResults, told, with_branches

Cells = Iterator[Text | Plain | Recipe | Script]

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_CODE_CELL: Json = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
_FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # the second is Colab's
# Signs in a teacher's text that Jupyter would act on. It finds formulas even inside HTML.
_ACTIVE_IN_HTML = re.compile(r"[$\\`\[]")


def notebook(root: Lesson, export: ExportResults, page: str = "") -> str:
    """`page` is the address of the published index, if it has one."""
    t = words(export.lang)

    def cell(block: Text | Plain | Recipe | Script) -> Json:
        if isinstance(block, Recipe | Script):
            is_folded = block.code.startswith(repairs.TITLE)
            return _CODE_CELL | {"source": block.code, "metadata": _FOLDED if is_folded else {}}
        if isinstance(block, Plain):
            text = _ACTIVE_IN_HTML.sub(
                lambda sign: f"<span>&#{ord(sign[0])};</span>", block_html(block)
            )
        else:
            text = relink(block.markdown, export.course.taught, t.lang, page or f"../{INDEX}")
        return {"cell_type": "markdown", "metadata": {}, "source": text}

    cells = [cell(each) | {"id": f"cell-{n}"} for n, each in enumerate(_cells(root, export, t), 1)]
    content = {"cells": cells, "metadata": {"kernelspec": _KERNEL}}
    return json.dumps(content | {"nbformat": 4, "nbformat_minor": 5}, ensure_ascii=False, indent=1)


def _cells(root: Lesson, export: ExportResults, t: Words) -> Cells:
    course, own = export.course, root.words(t.lang)
    yield Text(f"# {own('title')}")
    if teachers := [
        *course.title(t.lang).splitlines(),
        *course.note(root.path, t.lang).splitlines(),
    ]:
        yield Plain(teachers, "card")
    yield Text(t("notebook.intro", link=root.path))
    tasks = (cell for task in tasks_of(root, t.lang) for cell in task.cells)
    if root.path == cases.LESSON.path:  # its scripts would give the repairs away
        yield from [Text(own("notebook.intro")), Recipe(repairs.setup(own)), *tasks]
    else:
        yield from [*_recipes(root, export, t), *tasks, *_scripts(root, export, t)]


def _recipes(root: Lesson, export: ExportResults, t: Words) -> Cells:
    for lesson in with_branches(root):
        blocks = export.view(lesson, told(lesson)[-1]).do
        heading = t("sections.do") if lesson is root else lesson.words(t.lang)("title")
        yield Text(f"## {heading}")
        yield from (each for each in blocks if isinstance(each, Text | Recipe))


def _scripts(root: Lesson, export: ExportResults, t: Words) -> Cells:
    """Each after a link to the state whose numbers it prints."""
    states = [(each, told(each)[-1]) for each in with_branches(root)]
    states += [
        (root.branch(each), each.changed({root.branch(each).reveal: True})) for each in root.presets
    ]
    found: dict[str, tuple[Script, str]] = {}
    for lesson, s in states:
        chosen = s.changed({lesson.chooser: lesson.scope}) if lesson.chooser else s
        for block in walk(export.view(lesson, s).blocks):
            if isinstance(block, Script):
                found.setdefault(block.name, (block, root.link(chosen, t.lang)))
    if found:
        yield Text(t("notebook.scripts"))
    if export.course.table and root.opening.get(DATASET) is export.course.table:
        yield Text(t("notebook.table"))
    for script, link in found.values():
        said = [t("notebook.script", name=script.name, link=link)]
        yield Text(t.join([*said, t("notebook.upgrade")] if needs_upgrade(script.code) else said))
        yield script
