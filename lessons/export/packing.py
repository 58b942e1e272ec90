"""The lessons as JSON for the page's script. Whatever occurs twice is stored once."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, assert_never

import pandas as pd
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from lessons.kit.answers import EDITIONS
from lessons.kit.blocks import (
    AUTO_STEP_SECONDS,
    Action,
    AutoStep,
    Block,
    Cards,
    Code,
    Columns,
    Controls,
    Exercise,
    Figure,
    Folded,
    Plain,
    PlainTable,
    Problem,
    Question,
    Recipe,
    Report,
    Script,
    Stats,
    Text,
    Waiting,
)
from lessons.kit.controls import Choice, Control, Switch
from lessons.kit.lesson import Lesson
from lessons.kit.markup import block_html, render, styled
from lessons.kit.report import without_markdown
from lessons.kit.steps import TRY
from lessons.kit.terms import with_terms
from lessons.kit.text import Words

from .links import relink
from .variants import ExportResults, Variant, options

Json = dict[str, Any]

MARKDOWN = MarkdownIt("commonmark").enable("table")
_SECTIONS = ("guess", "see", "why", "do", "check")


class Packer:
    def __init__(self, export: ExportResults) -> None:
        self._export = export
        self._places: dict[str, int] = {}

    def dumps(self, course: Json) -> str:
        """The course, with the `pool` of pieces that its numbers point into."""
        return for_script(f'{{"course":{_compact(course)},"pool":[{",".join(self._places)}]}}')

    def lesson(self, lesson: Lesson) -> Json:
        t = lesson.words(self._export.lang)
        opening = lesson.start()
        return {
            "name": lesson.name,
            "title": t("title"),
            "problemKeys": lesson.problem_keys,
            "headings": {name: t(f"sections.{name}") for name in _SECTIONS},
            "opening": _spelled({each: opening[each] for each in lesson.all_controls}),
            "steps": [
                {
                    "changes": _spelled(lesson.slide.to(name)),
                    "place": t("steps.place", number=name, count=len(lesson.steps)),
                }
                for name in lesson.numbered_steps
            ],
            "toTry": _spelled(lesson.slide.to(TRY)),
            "own": [each.id for each in lesson.controls if each is not lesson.chooser],
            "scene": self.blocks(lesson.guess.scene(t) if lesson.guess else (), t),
            "guessKey": lesson.guess and lesson.guess.key,
            "checks": [self.blocks(lesson.exercises(each, t.lang), t) for each in range(EDITIONS)],
            "question": lesson.guess and self._question(lesson.guess.question(t)),
            "sections": {
                name: [self._variant(each, t) for each in variants]
                for name, variants in self._export.sections(lesson).items()
            },
        }

    def _variant(self, variant: Variant, t: Words) -> Json:
        return {"when": _spelled(variant.when), "blocks": self.blocks(variant.blocks, t)}

    def _keep(self, piece: Any) -> int:
        return self._places.setdefault(_compact(piece), len(self._places))

    def blocks(self, blocks: Sequence[Block], t: Words) -> list[int]:
        return [self._keep(self._block(block, t)) for block in blocks]

    def _block(self, block: Block, t: Words) -> Json:
        match block:
            case Text():
                return _html(self._text(block.markdown, block.style), style=block.style)
            case Plain() | PlainTable() | Stats() | Code():
                return _html(block_html(block))
            case Cards():
                return {"kind": "cards", "html": block_html(block, before_link="#")}
            case Recipe():
                return _html(Markup("<pre>{}</pre>").format(block.code))
            case Exercise():
                return self._exercise(block, t)
            case Report():
                topics = [
                    {"title": each.title, "link": each.link, "problems": self._kept(each.problems)}
                    for each in block.topics
                ]
                return {"kind": "report", "topics": [self._keep(each) for each in topics]}
            case Folded():
                return {
                    "kind": "folded",
                    "label": inline_html(block.label),
                    "controls": [each.id for each in block.controls],
                    "blocks": self.blocks(block.blocks, t),
                }
            case Script():
                note, label = self._text(t("prints"), "note"), t("folded.script", name=block.name)
                script = render("lessons/export/script.html", script=block, label=label, note=note)
                return _html(script)
            case Figure():
                return {
                    "kind": "figure",
                    "spec": self._keep(block.spec | {"layer": [], "config": {}}),
                    "config": self._keep(block.spec["config"]),
                    "layers": [self._keep(layer) for layer in block.spec["layer"]],
                    "data": {name: self._keep(_rows(rows)) for name, rows in block.data.items()},
                    "alt": block.alt,
                    "picks": block.picks and block.picks.id,
                }
            case Controls():
                t = block.words or t
                return {
                    "kind": "controls",
                    "shown": [self._keep(self._widget(each, t)) for each in block.shown],
                    "more": [self._keep(self._widget(each, t)) for each in block.more],
                    "note": block.note and self._text(block.note, "note"),
                }
            case AutoStep():
                changes = _spelled(block.changes)
                return {"kind": "auto", "changes": changes, "seconds": AUTO_STEP_SECONDS}
            case Columns():
                columns = [self.blocks(column, t) for column in block.columns]
                return {"kind": "columns", "weights": list(block.weights), "columns": columns}
            case Waiting():
                raise ValueError("A finished view has no placeholder.")
            case _:
                assert_never(block)

    def _exercise(self, block: Exercise, t: Words) -> Json:
        options = [
            {
                "id": option,
                "label": escape(label) if block.is_code else inline_html(label),
                "preview": self.blocks(block.previews.get(option, ()), t),
                "reply": self.blocks(block.replies[option], t),
            }
            for option, label in block.problem.options.items()
        ]
        return {
            "kind": "exercise",
            "key": block.problem.key,
            "right": sorted(block.problem.right),
            "html": self._text(block.problem.text, "asked"),
            "isCode": block.is_code,
            "options": options,
            "then": self.blocks(block.then, t),
        }

    def _kept(self, problems: Sequence[Problem]) -> list[int]:
        """Problems in plain text, as a report needs them."""
        plain = (
            {
                "key": each.key,
                "about": each.about,
                "text": without_markdown(each.text),
                "options": {id_: without_markdown(label) for id_, label in each.options.items()},
                "right": sorted(each.right),
                "replaces": each.replaces and self._kept([each.replaces])[0],
            }
            for each in problems
        )
        return [self._keep(each) for each in plain]

    def _question(self, question: Question) -> Json:
        return {
            "kind": "question",
            "html": self._text(question.text, "question"),
            "id": question.answer.id,
            "setting": _spelled(question.setting),
            "options": [[id_, inline_html(label)] for id_, label in question.options.items()],
        }

    def _text(self, markdown: str, style: str) -> str:
        linked = relink(markdown, self._export.course.taught, self._export.lang)
        return styled(MARKDOWN.render(with_terms(linked, self._export.lang)), style)

    def _widget(self, item: Control[Any] | Action, t: Words) -> Json:
        if isinstance(item, Action):
            changes = _spelled(item.changes)
            return {
                "kind": "action",
                "id": item.id,
                "label": inline_html(item.label),
                "changes": changes,
            }
        widget = {"id": item.id, "label": inline_html(item.label(t))}
        if isinstance(item, Choice):
            labels = [
                [item.spell(each), inline_html(item.option_label(each, t))]
                for each in options(item)
            ]
            kind = "buttons" if item.style == "large" else item.style
            return widget | {"kind": kind, "options": labels}
        return widget | {"kind": "toggle" if isinstance(item, Switch) else "number"}


def for_script(packed: str) -> str:
    """Only an end tag or a comment in JSON can change where its <script> ends."""
    return packed.replace("</", r"<\/").replace("<!", r"\u003c!")


def _compact(piece: Any) -> str:
    return json.dumps(piece, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def _html(html: str, **more: str) -> Json:
    return {"kind": "html", "html": html, **more}


def inline_html(markdown: str) -> Markup:
    return Markup(MARKDOWN.renderInline(markdown))


def _rows(frame: pd.DataFrame) -> Json:
    """A column with one value in every row is stored once, under `constants`."""
    table = json.loads(frame.to_json(orient="split", index=False, double_precision=6))
    names, rows = table["columns"], table["data"]
    varying = [at for at in range(len(names)) if any(row[at] != rows[0][at] for row in rows)]
    first = enumerate(rows[0] if rows else ())
    return {
        "columns": [names[at] for at in varying],
        "data": [[row[at] for at in varying] for row in rows],
        "constants": {names[at]: value for at, value in first if at not in varying},
    }


def _spelled(values: Mapping[Control[Any], Any]) -> dict[str, str]:
    return {control.id: control.spell(value) for control, value in values.items()}
