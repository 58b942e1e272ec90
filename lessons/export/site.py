"""The students' page and the guide. Each is one file that asks for nothing else."""

from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from lessons import home
from lessons.courses import definition
from lessons.kit import charts, hand_in, report
from lessons.kit.answers import EDITIONS
from lessons.kit.blocks import Plain
from lessons.kit.lesson import Lesson
from lessons.kit.markup import block_html, joined_scripts, render
from lessons.kit.text import Words

from . import words
from .packing import MARKDOWN, Json, Packer, inline_html
from .variants import ExportResults

_VEGA_LITE = "6.4"
_SCRIPTS = (
    "widgets addresses answers blocks steps places embedding paper ../kit/hand_in handing_in course"
)
_SCRIPT_WORDS = ("skip", "contents", "print", "answer", "not_held", "no_result", "notebook_link")


def index_html(export: ExportResults, notebooks: Mapping[Lesson, tuple[str, str]]) -> str:
    """A notebook is a name and a text. It is packed too, since the page may travel alone."""
    import vl_convert  # an optional extra

    t, packer, course = words(export.lang), Packer(export), export.course
    title, parts = course.title(t.lang), course.taught_parts
    pages = {name: {each.path: each.words(t.lang) for each in part} for name, part in parts.items()}
    content = {
        "title": title or "splitlab",
        "words": {key: t(key) for key in _SCRIPT_WORDS},
        "stepWords": {key: t(f"steps.{key}") for key in ("back", "next", "again")},
        "answers": _answers(packer, export, t),
        "home": packer.blocks([home.splitting(t.lang)], t),
        "cards": packer.blocks([home.course_cards(pages, course.taught, t, course.note)], t),
        "pick": charts.PICK,
        "pages": {
            each.path: _page(each, *notebooks[each], packer, export) for each in course.taught
        },
        "handIn": {
            "questions": hand_in.QUESTIONS,
            "editions": EDITIONS,
            "words": {
                key: t(f"hand_in.{key}") for key in ("copy", "copied", "restored", "damaged")
            },
        },
    }
    vega = vl_convert.javascript_bundle(vl_version=_VEGA_LITE)  # type: ignore[call-arg]
    script = joined_scripts(Path(__file__).parent, *_SCRIPTS.split())
    return render(
        "lessons/export/index.html",
        t=t,
        title=content["title"],
        headline=title or t("home.headline"),
        start=(definition.words(t.lang) if title else t)("home.start"),
        first=course.taught[0].path,
        about=Markup(MARKDOWN.render(t("about"))),
        hand_in=Markup(MARKDOWN.render(t("hand_in.label"))),
        licences=_asset("licences.txt"),
        data=Markup(packer.dumps(content)),
        scripts=[Markup(vega), Markup(script)],
    )


def guide_html(markdown: str, lang: str) -> str:
    title = markdown.lstrip("# \n").partition("\n")[0]
    guide = Markup(MARKDOWN.render(markdown))
    return render("lessons/export/guide.html", t=words(lang), title=title, guide=guide)


def _answers(packer: Packer, export: ExportResults, t: Words) -> Json:
    """What `answers.js` needs. It fills in the fields that are left in the texts."""
    reports = (home.course_report(export.course.taught, each, t.lang) for each in range(EDITIONS))
    counts = {name: f"{{{name}}}" for name in ("answered", "total", "right")}
    return {
        "reports": [packer.blocks([each], t) for each in reports],
        "tally": inline_html(t("answers.tally", **counts)),
        "about": t("answers.about", about="{about}"),
        "between": t("between_clauses"),
        "words": {
            key: t(f"answers.{key}") for key in ("kept", "revisit", "download", "not_stored")
        },
        "results": {name: t(f"answers.results.{name}") for name in report.RESULTS},
        "columns": [t(f"answers.columns.{name}") for name in report.COLUMNS],
    }


def _page(root: Lesson, name: str, notebook: str, packer: Packer, export: ExportResults) -> Json:
    t, note = root.words(export.lang), export.course.note(root.path, export.lang)
    page = {
        "lesson": packer.lesson(root),
        "note": note and block_html(Plain(note.splitlines(), "card")),
        "notebook": {"name": Path(name).name, "text": notebook},
        "previous": t("previous", title=t("title")),
        "next": t("next", title=t("title")),
    }
    if not root.branches:
        return page
    return page | {
        "chooser": root.branches.chooser.id,
        "overview": {"label": t("overview"), "option": root.branches.chooser.default},
        "branches": {id_: packer.lesson(each) for id_, each in root.branches.lessons.items()},
    }


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
