"""`splitlab export`: write the course to take home."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, urlsplit

from . import course

_EXTRA_MODULES = ("markdown_it", "vl_convert")


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it does not exist")
    parser.add_argument("--lang", choices=["en", "zh"], default="en")
    parser.add_argument(
        "--base-url",
        type=_site,
        metavar="URL",
        help="where students.zip will be published, unpacked",
    )
    course.add_flag(parser)


def _site(text: str) -> str:
    """The address of a folder, in letters that neither Markdown nor HTML acts on."""
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise ArgumentTypeError("needs an address such as https://example.org/ml/, with no ? or #")
    folder = parts.path.removesuffix("index.html").rstrip("/")
    return f"{parts.scheme}://{quote(parts.netloc, ':[]')}{quote(folder, '/%')}/"


def run(options: Namespace) -> int:
    from lessons.export import INDEX, STUDENTS, folder, words

    t = words(options.lang)
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise OSError(t("refusal.extra"))

    from core.runtime.cache import Cache, default_folder
    from core.runtime.scheduler import Scheduler
    from lessons.courses.summary import summary
    from lessons.export.files import course_files, file_names, teacher_files
    from lessons.export.students import students_zip

    chosen = course.chosen(options)
    if not chosen.taught:
        raise OSError(t("refusal.no_lesson"))
    folder.prepare(options.folder, file_names(chosen), t)
    if "course" in options:
        _tell(summary(chosen, options.lang))
    _tell(t("progress.start"))
    page = options.base_url + INDEX if options.base_url else ""
    with closing(Scheduler(Cache(default_folder()))) as scheduler:
        for_students = course_files(chosen, options.lang, scheduler, _tell, page)
        _tell(t("progress.guide"))
        own = teacher_files(chosen, options.lang, scheduler, page)
    files: dict[str, str | bytes] = {**for_students, **own, STUDENTS: students_zip(for_students)}
    if edited := folder.write(options.folder, files, t):
        _tell(t("progress.kept", names=t.listing(edited)))
    print(t("progress.done", count=len(files), index=options.folder / INDEX))
    print(t("progress.students", archive=options.folder / STUDENTS))
    if chosen.table:
        print(t("progress.table"))
    return 0


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
