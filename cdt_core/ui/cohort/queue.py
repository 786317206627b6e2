"""Reviewing a cohort's rows on the Score page, one after another."""

from functools import partial

import streamlit as st

from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.review import rereading
from cdt_core.review.cohort_view import CohortView, Selection
from cdt_core.review.rows import go_back_to_the_machine, open_row
from cdt_core.review.sources import Page
from cdt_core.review.workspace import Workspace
from cdt_core.ui.cohort import filters, labels
from cdt_core.ui.frame import text


def open_from_the_table(work: Workspace, view: CohortView, index: int) -> None:
    """The rows that the table shows become the queue."""
    queue = filters.shown(view)

    def begin() -> None:
        view.queue = queue if index in queue.rows else Selection(queue.title, [index])
        _open(work, view, index)
        st.switch_page("pages/score.py")

    work.new_clock(then=begin)


def _open(work: Workspace, view: CohortView, index: int) -> None:
    open_row(work, view, index, labels.row_name(view.cohort, index))


def controls(work: Workspace) -> None:
    """If a row is open. Their keys are the clock's own, so that a double click cannot skip a clock unseen."""
    if not (work.cohort_view and work.row):
        return
    view, index = work.cohort_view, work.row.index
    title, rows = view.queue
    place = rows.index(index)
    st.page_link("pages/cohort.py", label="Back to the cohort", icon=":material/arrow_back:")
    for label, other in (("Previous", place - 1), ("Next", place + 1)):
        exists = 0 <= other < len(rows)
        step = partial(_open, work, view, rows[other] if exists else index)
        st.button(label, key=work.key(label), disabled=not exists, on_click=work.later(work.new_clock, step))
    st.text(f"{title}: {place + 1} of {len(rows)}{_known_score(view, index)}", width="content")


def _known_score(view: CohortView, index: int) -> str:
    known, scale = view.cohort.line(index)["known_score"], view.cohort.scale
    if known is None or scale is None or known not in scale.scores:
        return ""
    if scale == SHULMAN_1993:
        return f". Known score {known}"
    return f". Known score {known} ({scale.convert(known, SHULMAN_1993)} on this page's scale)"


def explain_unreadable(work: Workspace, page: Page) -> None:
    """What can still be done with the open row, whose page cannot be scored."""
    assert work.cohort_view and work.row
    cohort, index = work.cohort_view.cohort, work.row.index
    if cohort.rows[index].now.stored:
        text.notice("The cohort keeps this row's earlier result.")
    elif cohort.job_of(index).held_back and page.original is not None:
        text.notice("To score it all the same, check the time asked for in the sidebar, and press Read again.")
    other_actions(work, page)


def other_actions(work: Workspace, page: Page) -> None:
    """If a row is open."""
    if not (work.cohort_view and work.row):
        return
    view, index = work.cohort_view, work.row.index

    row = view.cohort.rows[index]
    with st.container(horizontal=True):
        if not row.now.no_attempt or page.error:
            record = work.later(rereading.record_no_attempt, work, page)
            st.button("Record that the patient made no attempt", key=work.key("no_attempt"), on_click=record)
        if row.reviewed:
            go_back = work.later(go_back_to_the_machine, work, view, index, page.source.name)
            st.button("Go back to the machine's result", key=work.key("start_again"), on_click=go_back)
