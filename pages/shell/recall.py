"""Between a visitor's settings and what their browser keeps. `memory.js` is the other end."""

import json
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from lessons.kit.controls import LANG, Control
from lessons.kit.guess import NO_GUESS
from lessons.kit.lesson import Lesson
from lessons.kit.steps import TRY, as_query

from . import course, identity, network
from .visitor import Visitor


def hear(who: Visitor, message: str) -> None:
    """Take in what the browser holds, which never yields to what this session has made up."""
    said: dict[str, Any] = json.loads(message)
    identity.hear(str(said["name"]))
    network.hear_folder(str(said["folder"]))
    stored, is_first = who.memory.read(str(said["stored"])), not who.is_heard
    who.is_heard, who.can_store = True, bool(said["canStore"])
    if not is_first:
        who.remember(who.memory.merged(stored))
        return
    who.memory = replace(who.memory, restarts=stored.restarts).merged(stored)
    with who.in_passing():
        if LANG.id not in who.first_link and (lang := LANG.parse(stored.lang)):
            who.change({LANG: lang})
        put_back(who)


def put_back(who: Visitor) -> None:
    for root in () if who.is_presenting else course.current().lessons.values():
        for lesson in (root, *(root.branches.lessons.values() if root.branches else ())):
            _put_back(who, lesson)


def _put_back(who: Visitor, lesson: Lesson) -> None:
    """A lesson opens where it was left, unless a link or a click has already said otherwise."""
    s, start, own = who.settings_of(lesson.path), lesson.start(), _kept(lesson)
    is_shown = lesson.path == who.path and (not lesson.chooser or s[lesson.chooser] == lesson.scope)
    is_linked = is_shown and any(each.id in who.first_link for each in own)
    if is_linked or any(s[each] != start[each] for each in own):
        return
    place = dict(parse_qsl(who.memory.places.get(lesson.name, "")))
    is_ticked = lesson.name in who.memory.done or who.answers.has_all(lesson.problem_keys)
    if is_ticked and lesson.name not in who.memory.places:
        s[lesson.reveal] = True
    for each in own:
        if each.id in place and (value := each.parse(place[each.id])) is not None:
            s[each] = value


def settle_guess(root: Lesson, who: Visitor) -> None:
    """A guess is the visitor's only if this browser made it. Another's is asked afresh."""
    lesson = root.branch(who.settings)
    if (guess := lesson.guess) is None:
        return
    marked = None if who.is_presenting else who.answers.chosen.get(guess.key)
    chosen, made = who[guess.answer], who.memory.guessed(lesson.name)
    if chosen == NO_GUESS:  # a marked guess stands, whatever Back or a link says
        who.settings[guess.answer] = guess.answer.parse(marked or "") or NO_GUESS
    elif guess.answer not in who.from_link:
        who.memory = who.memory.guessing(lesson.name, chosen)
    elif who.is_heard and chosen not in made:
        mine = guess.answer.parse(marked or "".join(made[-1:]))
        who.settings[guess.answer] = mine or NO_GUESS
        if not mine:
            shared = {each: who[each] for each in lesson.controls}
            who.after_guess[lesson.name] = lesson.slide.to(who[lesson.slide]) | shared
            who.settings[lesson.slide], who.settings[lesson.reveal] = TRY, False


def note_place(root: Lesson, who: Visitor) -> None:
    """A presenter's place is not kept, so that the next class starts at the question."""
    lesson = root.branch(who.settings)
    start = lesson.start()
    query = urlencode(as_query({c: who[c] for c in _kept(lesson) if who[c] != start[c]}))
    if who.is_heard and not who.is_presenting and (query or lesson.name in who.memory.places):
        who.memory = replace(who.memory, places={**who.memory.places, lesson.name: query})


def _kept(lesson: Lesson) -> list[Control[Any]]:
    """A page with branches always opens at its overview."""
    chooser = lesson.branches.chooser if lesson.branches else lesson.chooser
    return [each for each in lesson.all_controls if each is not chooser]
