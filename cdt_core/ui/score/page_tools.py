"""Choosing the page and the clock, and what to do when nothing can be read."""

import streamlit as st

from cdt_core.errors import BlankError
from cdt_core.pipeline import versions
from cdt_core.review import load, rereading
from cdt_core.review.copy_task import pair_on_page
from cdt_core.review.encounter import HeldCase
from cdt_core.review.sources import Page
from cdt_core.review.workspace import Workspace
from cdt_core.ui.cohort import queue
from cdt_core.ui.frame import text
from cdt_core.ui.frame.widgets import bound
from cdt_core.ui.score import copy_task


def source_bar(work: Workspace, page: Page) -> None:
    """The buttons above the verdict, and the file's name."""
    held = work.shown
    with st.container(horizontal=True, vertical_alignment="center", key="source"):
        st.button("New clock", on_click=work.later(work.new_clock))
        if page.source.kind == "pad" and not (work.encounter.is_paired or work.wants_copy):
            st.button("Back to the pad", on_click=work.later(rereading.back_to_the_pad, work))
        if not work.for_teaching:
            queue.controls(work)
            copy_task.controls(work)
        _page_picker(work, page)
        if held and len(page.found) > 1:
            change = work.later(work.discarding, work.losses_in_row, lambda: load.leave_clock(work))
            st.button(f"Clock {held.number} of {len(page.found)}: change", on_click=change)
        st.container(key="file_name", width="stretch").text(page.source.name)


def _page_picker(work: Workspace, page: Page) -> None:
    pages = page.source.pages
    if pages == 1:
        return
    st.markdown(f"Page {page.number} of {pages}", width="content")
    binding = bound(work, "page", page.number, work.later(load.turn_to, work, page.source))
    st.number_input(f"Page, of {pages}", 1, pages, label_visibility="collapsed", width=130, **binding)


def choose_on_page(work: Workspace, page: Page) -> None:
    """While no clock is chosen."""
    if len(page.found) < 2:
        return
    wanted = "the copy" if work.wants_copy else "the one to score"
    text.notice(f"There are {len(page.found)} clocks on this page. Choose {wanted}.", "warning")
    with st.container(horizontal=True):
        for number, case in enumerate(page.found, 1):
            with st.container(width=220):
                st.image(case.picture, alt=f"Clock {number}")
                st.button(f"Clock {number}", on_click=work.later(load.choose_clock, work, page, number))
    if len(page.found) == 2 and not (work.wants_copy or work.row or work.for_teaching):
        st.write("Or, if they are one patient's two tasks:")
        with st.container(horizontal=True):
            for command, copy in ((1, 2), (2, 1)):
                pair_up = work.later(pair_on_page, work, page, command, copy)
                st.button(f"{command} is the command, {copy} the copy", on_click=pair_up)


def unreadable(work: Workspace, page: Page) -> None:
    """Why the page cannot be scored, and what can still be done."""
    text.notice(f"This cannot be scored. {page.error}", "error")
    if work.row:
        queue.explain_unreadable(work, page)
    elif isinstance(page.error, BlankError) and not work.for_teaching:
        record = work.later(rereading.record_no_attempt, work, page)
        st.button("Record that the patient made no attempt", on_click=record)


def offer_rescoring(work: Workspace, held: HeldCase) -> None:
    """If the result was stored by other software or weights."""
    if held.page.source.kind not in ("case", "cohort"):
        return
    with work.readers(held.case.settings.reader) as reader:
        if held.case.versions == versions(reader):
            return
    text.notice(
        "This is the stored result, from other software or weights. Scoring again drops its corrections and sign-off."
    )
    st.button("Score again with today's models", on_click=work.later(rereading.score_again, work, held))
