"""Reviewing a cohort's rows on the Score page, one after another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from cdt_core.batch.jobs import Job
from cdt_core.case import case_file
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.visit import Visit
from cdt_core.errors import UnreadableError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.ui import engine, guard, opening, pairing, unsaved
from cdt_core.ui.cohort import filters, labels
from cdt_core.ui.cohort_desk import Desk, Selection
from cdt_core.ui.workspace import Workspace


def open_from_the_table(work: Workspace, desk: Desk, index: int) -> None:
    queue = filters.shown(desk)

    def begin() -> None:
        desk.queue = queue if index in queue.rows else Selection(queue.title, [index])
        _open(work, desk, index)
        st.switch_page("pages/score.py")

    guard.new_clock(work, then=begin)


def _open(work: Workspace, desk: Desk, index: int) -> None:
    """Into a new Clock, whose one page is the row's page of its file."""
    cohort, clock = desk.cohort, work.clock
    row, job, name = cohort.rows[index], cohort.job_of(index), labels.row_name(cohort, index)
    clock.own_settings = replace(cohort.settings, time=job.time_or(cohort.settings.time))
    reference = cohort.line(index)["id"] or ""
    if case := row.now.case():
        if not case.sign_off and not case.visit.patient_reference:
            case = case.with_visit(replace(case.visit, patient_reference=reference))
        opening.open_cases(work, [case], name)
        clock.own_settings = case.settings
    else:
        clock.name, clock.error, clock.details = name, UnreadableError(row.now.line["error"]), Visit(reference)
    clock.source, clock.cohort_row, desk.last_opened = "cohort", index, index
    clock.adjustments[1] = row.adjustment
    with suppress(UnreadableError), engine.turn():
        clock.document = _page_of(job, row.first.origin.page)
        if clock.document:
            clock.original = opening.preview(clock.document.load(0), row.adjustment)


def _page_of(job: Job, page: int) -> Document | None:
    """None for a case file, which holds only the crop."""
    data = (job.held_back or job.read)()
    if case_file.is_case_file(data):
        return None
    document = open_document(data)
    return Document(1, lambda _: document.load(page - 1))


def controls(work: Workspace, desk: Desk, index: int) -> None:
    """Their keys hold the clock's id, so that a double click cannot skip a clock unseen."""
    title, rows = desk.queue
    place = rows.index(index)
    st.page_link("pages/cohort.py", label="Back to the cohort", icon=":material/arrow_back:")
    for label, other in (("Previous", place - 1), ("Next", place + 1)):
        exists = 0 <= other < len(rows)
        step = partial(_open, work, desk, rows[other] if exists else index)
        st.button(label, key=work.key(label), disabled=not exists, on_click=work.later(guard.new_clock, work, step))
    st.text(f"{title}: {place + 1} of {len(rows)}{_known_score(desk, index)}", width="content")


def _known_score(desk: Desk, index: int) -> str:
    known, scale = desk.cohort.line(index)["known_score"], desk.cohort.scale
    if known is None or scale is None or known not in scale.scores:
        return ""
    if scale == SHULMAN_1993:
        return f". Known score {known}"
    return f". Known score {known} ({scale.convert(known, SHULMAN_1993)} on this page's scale)"


def other_actions(work: Workspace, desk: Desk, index: int) -> None:
    def no_attempt() -> None:
        pairing.forget_page(work)
        opening.record_no_attempt(work)

    def start_again() -> None:
        desk.cohort.start_again(index)
        work.new_clock()
        _open(work, desk, index)

    def guarded(action: Callable[[], None]) -> None:
        guard.discarding(work, unsaved.in_reviews(work.clock) + unsaved.in_cohort_row(work), action)

    row = desk.cohort.rows[index]
    with st.container(horizontal=True):
        if not row.now.no_attempt or work.clock.error:
            label = "Record that the patient made no attempt"
            st.button(label, key=work.key("no_attempt"), on_click=work.later(guarded, no_attempt))
        if row.reviewed:
            label = "Go back to the machine's result"
            st.button(label, key=work.key("start_again"), on_click=work.later(guarded, start_again))
