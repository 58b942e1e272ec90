"""A lesson as a Jupyter notebook: its text, with its recipes and scripts as the cells to run."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from lessons.kit.blocks import (
    AutoStep,
    Block,
    Blocks,
    Cards,
    Code,
    Columns,
    Controls,
    Exercise,
    Figure,
    Folded,
    Plain,
    PlainTable,
    Recipe,
    Report,
    Script,
    Stats,
    Text,
    Waiting,
    walk,
)
from lessons.kit.lesson import Lesson
from lessons.kit.markup import block_html
from lessons.kit.setups import DATASET
from lessons.kit.text import Words

from . import INDEX, words
from .links import relink
from .packing import Json
from .variants import ExportResults, told, with_branches

_PAGE = f"../{INDEX}"
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_CODE_CELL: Json = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
# Signs in a teacher's text that Jupyter would act on. It finds formulas even inside HTML.
_ACTIVE_IN_HTML = re.compile(r"[$\\`\[]")
_ACTIVE_IN_MARKDOWN = re.compile(r"[$\\`\[*_~<&]")


def notebook(root: Lesson, export: ExportResults) -> str:
    t = words(export.lang)
    blocks: list[Block] = []
    for lesson in with_branches(root):
        blocks.append(_heading(1 if lesson is root else 2, lesson.words(export.lang)("title")))
        if lesson is root:
            blocks += _introduction(root, export, t)
        blocks += _sections(lesson, export, level=2 if lesson is root else 3)
    blocks += _further_scripts(root, blocks, export)
    cells = [cell | {"id": f"cell-{n}"} for n, cell in enumerate(_cells(blocks, export, t), 1)]
    content = {"cells": cells, "metadata": {"kernelspec": _KERNEL}}
    return json.dumps(content | {"nbformat": 4, "nbformat_minor": 5}, ensure_ascii=False, indent=1)


def _introduction(root: Lesson, export: ExportResults, t: Words) -> Blocks:
    course = export.course
    if teachers := [
        *course.title(t.lang).splitlines(),
        *course.note(root.path, t.lang).splitlines(),
    ]:
        yield Plain(teachers, "card")
    yield Text(t("notebook.intro", link=root.path))
    if course.table and root.opening.get(DATASET) is course.table:
        yield Text(t("notebook.table"))


def _heading(level: int, title: str) -> Text:
    return Text(f"{'#' * level} {title}")


def _sections(lesson: Lesson, export: ExportResults, level: int) -> Blocks:
    t = lesson.words(export.lang)
    *steps, view = (export.view(lesson, each) for each in told(lesson))
    if lesson.guess:
        question = lesson.guess.question(t)
        yield from walk(view.scene)
        yield _heading(level, t("sections.guess"))
        yield from walk(view.prompt)
        yield Text(question.text)
        yield Text("\n".join(f"- {label}" for label in question.options.values()))
        yield _heading(level, words(export.lang)("notebook.see"))
    captions = (block for step in steps for block in step.see if isinstance(block, Text))
    yield from _with_answers([*captions, *view.see], t)
    checks = lesson.exercises(0, export.lang)
    for section, blocks in ("why", view.why), ("do", view.do), ("check", checks):
        if blocks:
            yield _heading(level, t(f"sections.{section}"))
            yield from _with_answers(blocks, t)


def _with_answers(blocks: Sequence[Block], t: Words) -> Blocks:
    """Every block. An exercise is followed by its right answer, which is folded away."""
    own = words(t.lang)
    for block in blocks:
        if not isinstance(block, Exercise):
            yield from walk([block])
            continue
        right = min(block.problem.right)
        label = block.problem.options[right]
        replies = (_source(each, own) for each in walk(block.replies[right]))
        answer = "\n\n".join([f"`{label.strip()}`" if block.is_code else label, *replies])
        yield block
        yield Text(own("notebook.answer", answer=answer))
        yield from _with_answers(block.then, t)


def _further_scripts(root: Lesson, so_far: list[Block], export: ExportResults) -> list[Block]:
    """The scripts that only a preset explains, each with the text that the preset adds."""
    added: list[Block] = []
    for preset in root.presets:
        shown = so_far + added
        names = {block.name for block in shown if isinstance(block, Script)}
        why = list(walk(export.view(root.branch(preset), preset).why))
        if any(isinstance(block, Script) and block.name not in names for block in why):
            alts = {block.alt for block in shown if isinstance(block, Figure)}
            fresh = (b for b in why if not (b.alt in alts if isinstance(b, Figure) else b in shown))
            added += [Text("---"), *fresh]
    return added


def _cells(blocks: list[Block], export: ExportResults, t: Words) -> Iterator[Json]:
    for is_code, run in groupby(blocks, lambda block: isinstance(block, Script | Recipe)):
        sources = list(filter(None, (_source(block, t) for block in run)))
        if is_code:
            yield from (_CODE_CELL | {"source": source} for source in sources)
        elif sources:
            text = relink("\n\n".join(sources), export.course.taught, t.lang, _PAGE)
            yield {"cell_type": "markdown", "metadata": {}, "source": text}


def _source(block: Block, t: Words) -> str:
    match block:
        case Script() | Recipe():
            return block.code.rstrip()
        case Text():
            return block.markdown
        case Plain() | PlainTable():
            return _ACTIVE_IN_HTML.sub(_inert, block_html(block))
        case Stats():
            return "\n".join(t("notebook.stat", stat=stat).rstrip() for stat in block.items)
        case Cards():
            cards = (card for group in block.groups.values() for card in group)
            return "\n".join(f"- [{card.title}]({card.link})" for card in cards)
        case Code():
            return f"```python\n{block.code}\n```"
        case Exercise():
            return _exercise(block, t)
        case Figure():
            return t(
                "notebook.chart", alt=_ACTIVE_IN_MARKDOWN.sub(_inert, " ".join(block.alt.split()))
            )
        case Columns() | Folded():
            return "\n\n".join(_source(each, t) for each in walk([block]))
        case Controls() | AutoStep() | Report() | Waiting():
            return ""  # they need a running page
        case _:
            assert_never(block)


def _inert(sign: re.Match[str]) -> str:
    return f"<span>&#{ord(sign[0])};</span>"


def _exercise(block: Exercise, t: Words) -> str:
    options = block.problem.options
    if block.is_code:
        return "\n".join([block.problem.text, "", "```python", *options.values(), "```"])
    parts = [block.problem.text]
    for option, label in options.items():
        parts += [f"- {label}", *(_source(each, t) for each in block.previews.get(option, ()))]
    return "\n\n".join(parts)
