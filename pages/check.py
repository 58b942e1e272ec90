"""The page at /your-code. The visitor's code lives in their session and nowhere else."""

from contextlib import suppress
from functools import partial

import streamlit as st

from core.runtime.fetch import Fetch, Pending
from lessons.kit.blocks import Plain, Text
from lessons.kit.text import Words
from lessons.practice.check import PATH, SAMPLES, sample, view, wording, words
from lessons.practice.check.costs import LEAKS, Cost, cost
from tools.check.results import Report
from tools.check.run import check
from tools.check.source import MAX_BYTES

from .audit.steps import NotReady, Step, Ticket
from .presenting import keys
from .render.blocks import draw
from .render.inputs import button
from .render.text import text
from .shell import frame, visitor, work
from .streamlit_internals import UploadedFile, is_connected, session_id, take_bytes

_LOOKS = {"inflates": "leak", "question": "ask"}  # the audit's


class Submission:
    def __init__(self) -> None:
        self.typed, self.name, self.data = "", "", b""
        self.turn = 0  # new widgets take the place of the old, since we never write to one
        self._ticket = Ticket(lambda: len(self.data), partial(is_connected, session_id()))
        self._reading: Step[Report] = Step("reading", self._ticket)

    def put(self, name: str, data: bytes, typed: str = "") -> None:
        self._reading.forget()
        self.typed, self.name, self.data = typed, name, data[: MAX_BYTES + 1]
        self.turn += 1

    def report(self) -> Report | None:
        if self.data:
            args = self.data, self.name
            self._reading.result(self.turn, lambda job: job.call(check, *args))
            self._ticket.give_up()
            self.data = b""  # a notebook's pictures are not kept
        return self._reading.latest


def render() -> None:
    who = visitor.current()
    t = words(who.lang)
    frame.begin(t("title"), t, can_present=True)
    text(t("blurb"), "lead")
    if PATH not in st.session_state:
        st.session_state[PATH] = Submission()
    own: Submission = st.session_state[PATH]
    _choose(own, t)
    with st.container(key="check"):
        try:
            if report := own.report():
                _show(report, t)
                who.memory = who.memory.ticking(PATH) if report.scores else who.memory
        except NotReady as waiting:
            waiting.follow(t)
    if who.is_presenting:
        keys.bar(keys.page_groups())
    else:
        frame.end(PATH, t)


def _choose(own: Submission, t: Words) -> None:
    box, picker = f"code-{own.turn}", f"code-file-{own.turn}"

    def take_typed() -> None:
        typed = st.session_state.get(box, own.typed)
        own.put("", typed.encode(errors="replace"), typed)

    def take_file() -> None:
        if isinstance(file := st.session_state.get(picker), UploadedFile):
            own.put(file.name, take_bytes(file) or b"\n", st.session_state.get(box, own.typed))

    def take_sample(name: str) -> None:
        is_script = SAMPLES[name].endswith(".py")
        own.put(SAMPLES[name], sample(name), sample(name).decode() if is_script else "")

    left, right = st.columns([3, 2], gap="medium")
    with left, st.form("code-form", border=False):
        st.text_area(t("source.paste"), own.typed, height=140, key=box)
        st.form_submit_button(t("source.check"), on_click=take_typed, type="primary")
    with right:
        st.file_uploader(t("source.upload"), key=picker, on_change=take_file)
        text(t("source.samples"), "note")
        with st.container(horizontal=True):
            for name in SAMPLES:
                button(t(f"samples.{name}"), f"code-sample-{name}", partial(take_sample, name))
    text(t("source.privacy"), "note")


def _show(report: Report, t: Words) -> None:
    draw([Plain([report.path or t("source.pasted")], "note")], t)
    draw([Plain([wording.verdict(report, t)], "notice" if report.refusal else "sentence")], t)
    if report.refusal:
        return
    draw([Plain([t.join(wording.followed(report, t))], "note")], t)
    leaks = tuple(LEAKS[each.code] for each in report.findings if each.code in LEAKS)
    costs = work.build((PATH, leaks), partial(_costs, leaks))
    for number, finding in enumerate(report.findings):
        card = wording.card(finding, report, costs.built.get, t)
        with st.container(key=f"finding-{number}-is-{_LOOKS.get(finding.level, 'calm')}"):
            draw([Text(f"**{card.title}** · [{t('see_it')}]({card.link})"), *view.finding(card)], t)
    work.follow(costs, t, quietly=True)
    if report.tested:
        st.subheader(t("worth.heading"), anchor=False)
        draw([Plain([wording.worth(each, report, t) for each in report.tested])], t)
    if (fold := st.expander(t("whole_code"), key="whole-code", on_change="rerun")).open:
        with fold:
            draw([view.whole_code(report, t)], t)
    st.subheader(t("unseen.heading"), anchor=False)
    text(t.join([t("unseen.text"), t("unseen.link")]), "body")


def _costs(leaks: tuple[str, ...], fetch: Fetch) -> dict[str, Cost]:
    known = {}
    for leak in leaks:
        with suppress(Pending):
            known[leak] = cost(leak, fetch)
    return known
