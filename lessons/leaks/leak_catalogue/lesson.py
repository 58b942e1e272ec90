"""All the leaks as cards. Each opens a lesson of its own."""

from random import Random

from core.leaks import LEAKS
from core.leaks.definition import LeakKind
from core.leaks.runs import DATASET_SEEDS, leak_runs
from core.runtime.fetch import Fetch, Pending
from lessons.kit.blocks import Blocks, Card, Cards, Text, table
from lessons.kit.checks import Check
from lessons.kit.controls import Settings
from lessons.kit.lesson import Branches, Lesson
from lessons.kit.sections import Facts, folded
from lessons.kit.text import Words
from lessons.kit.thumbnails import thumbnail

from . import figures
from .entry import ENTRIES, FOLDER, LEAK
from .sentences import points_between, signed

MECHANISMS: dict[str, tuple[LeakKind, ...]] = {
    "learning": ("no-test-set", "preprocessing", "selection"),
    "relatives": ("duplicates", "dependence", "temporal"),
    "choosing": ("reuse",),
    "unlike": ("illegitimate", "sampling"),
}
_FIRST_LOOK = DATASET_SEEDS[:2]


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("invitation"), "sentence")
    yield Cards(
        {
            t(f"mechanisms.{group}"): [
                _card(name, t) for name in LEAKS if LEAKS[name].kind in kinds
            ]
            for group, kinds in MECHANISMS.items()
        }
    )


def _card(name: str, t: Words) -> Card:
    picture = thumbnail(FOLDER / "thumbnails" / f"{name}.txt")
    return Card(t(f"{name}.title"), "", f"{LESSON.path}?{LEAK.id}={name}", picture)


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("league.why"))
    kinds: dict[str, list[str]] = {}
    for name, leak in LEAKS.items():
        kinds.setdefault(leak.kind, []).append(t(f"{name}.title"))
    rows = [(t(f"kinds.{kind}"), t.listing(titles)) for kind, titles in kinds.items()]
    listed = table([t("league.kind"), t("league.leaks")], rows)
    yield folded("deeper", [Text(t("league.kinds")), listed], t)


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("league.do"))
    yield folded("league", _league(t, fetch), t)


def _league(t: Words, fetch: Fetch) -> Blocks:
    # A first look at every leak is queued ahead of the rest, so the whole table appears at once.
    first_looks = [fetch.if_ready(leak_runs(name, datasets=_FIRST_LOOK)) for name in LEAKS]
    started = {name: fetch.if_started(leak_runs(name)) for name in LEAKS}
    if not all(first_looks):
        raise Pending
    runs = {name: each for name, each in started.items() if each}
    ranked = dict(sorted(runs.items(), key=lambda item: -item[1].inflation.mean))
    yield figures.league(ranked, t)
    worst, *_, mildest = ranked
    yield Text(
        t(
            "league.sentence",
            worst=t(f"{worst}.title"),
            most=signed(points_between(runs[worst])),
            mildest=t(f"{mildest}.title"),
            least=signed(points_between(runs[mildest])),
        )
    )
    yield Text(t("league.note", datasets=min(len(each.runs) for each in runs.values())), "note")


def _leaf_photos(random: Random) -> Facts:
    photos, copies = 50 * random.randint(4, 16), random.randint(3, 7)
    score = random.randint(96, 99) / 100
    return {"photos": photos, "copies": copies, "images": photos * (1 + copies), "score": score}


def _bookings(random: Random) -> Facts:
    return {"leaky": random.randint(94, 99) / 100, "honest": random.randint(68, 81) / 100}


CHECKS = (
    Check("photos", "originals", ("folds", "exact"), _leaf_photos, "leak=augmentation&slide=1"),
    Check("refund", "without", ("pipeline", "date"), _bookings, "leak=proxy&slide=1"),
)
LESSON = Lesson(
    FOLDER,
    (LEAK,),
    None,
    see,
    why,
    do,
    presets=[
        Settings({LEAK: name, entry.dial: value, entry.switch: is_leaky})
        for name, entry in ENTRIES.items()
        for value in (entry.dial.default, LEAKS[name].dial.harmless)
        for is_leaky in (True, False)
    ],
    branches=Branches(LEAK, {name: entry.lesson() for name, entry in ENTRIES.items()}),
    checks=CHECKS,
)
