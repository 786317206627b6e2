"""Choosing the page and the clock, turning and cropping by hand, and what to do when nothing can be read."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.drawing.adjust import Adjustment
from cdt_core.errors import BlankError
from cdt_core.pipeline import versions
from cdt_core.ui import engine, guard, opening, pairing, text, unsaved
from cdt_core.ui.cohort import queue
from cdt_core.ui.score import copy_task
from cdt_core.ui.widgets import bound
from cdt_core.ui.workspace import Workspace

_TURNS = {None: "automatic", 0: "0°", 90: "90°", 180: "180°", 270: "270°"}


def source_bar(work: Workspace) -> None:
    clock = work.clock
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("New clock", on_click=work.later(guard.new_clock, work))
        if clock.source == "pad" and clock.document and clock.document.pages == 1:
            st.button("Back to the pad", on_click=work.later(_forget_page_then, work, partial(_back_to_the_pad, work)))
        if work.desk and clock.cohort_row is not None:
            queue.controls(work, work.desk, clock.cohort_row)
        copy_task.controls(work)
        _page_picker(work)
        if len(clock.on_page) > 1 and clock.slot and clock.source != "case":
            st.button(
                f"Clock {clock.slot.number} of {len(clock.on_page)}: change", on_click=work.later(clock.leave_review)
            )
        st.container(key="file_name", width="stretch").text(clock.page_name)


def _forget_page_then(work: Workspace, action: Callable[[], None]) -> None:
    """Corrections are in the pixels of one reading of the page, so they cannot outlast it."""

    def forget() -> None:
        pairing.forget_page(work)
        action()

    losses = unsaved.in_reviews(work.clock, work.clock.page) + unsaved.in_cohort_row(work)
    if pairing.holds_several_patients(work.clock):
        losses.append("the patient references of this page's clocks")
    guard.discarding(work, losses, forget)


def _back_to_the_pad(work: Workspace) -> None:
    clock = work.clock
    clock.source = clock.document = clock.original = clock.error = None
    clock.on_page = []


def _page_picker(work: Workspace) -> None:
    clock = work.clock
    if (
        not clock.document
        or clock.document.pages == 1
        or (clock.partner_slot and min(clock.added, default=0) == clock.document.pages == 2)
    ):
        return
    pages = clock.document.pages
    st.markdown(f"Page {clock.page} of {pages}", width="content")
    binding = bound(clock, "page", clock.page, work.later(_turn_page, work))
    st.number_input(f"Page, of {pages}", 1, pages, label_visibility="collapsed", width=130, **binding)


def choose_on_page(work: Workspace) -> None:
    """While no clock is chosen."""
    clock = work.clock
    if len(clock.on_page) < 2:
        return
    wanted = "the copy" if clock.copy_wanted_for else "the one to score"
    text.notice(f"There are {len(clock.on_page)} clocks on this page. Choose {wanted}.", "warning")
    with st.container(horizontal=True):
        for number, case in enumerate(clock.on_page, 1):
            with st.container(width=220):
                st.image(case.picture, alt=f"Clock {number}")
                st.button(f"Clock {number}", on_click=work.later(opening.choose_clock, work, number))
    if len(clock.on_page) == 2 and not clock.copy_wanted_for and clock.source != "cohort":
        st.write("Or, if they are one patient's two tasks:")
        with st.container(horizontal=True):
            for command, copy in ((1, 2), (2, 1)):
                pair_up = work.later(pairing.pair_on_this_page, work, command, copy)
                st.button(f"{command} is the command, {copy} the copy", on_click=pair_up)


def _turn_page(work: Workspace, page: int) -> None:
    work.clock.page = page
    opening.score_page(work)


def rotate_or_crop(work: Workspace) -> None:
    clock, now, original = work.clock, work.clock.adjustment, work.clock.original
    if clock.source not in ("file", "camera", "cohort") or original is None:
        return

    def read_again(adjustment: Adjustment) -> None:
        clock.adjustments[clock.page] = adjustment
        opening.score_page(work)

    with st.expander("Rotate or crop the page", expanded=bool(clock.error)):
        picture, controls = st.columns([1, 2])
        picture.image(original, alt="The page")
        with controls.form(work.key(f"adjust_{clock.page}"), border=False):
            turn = st.radio(
                "Turn clockwise", list(_TURNS), list(_TURNS).index(now.turn_deg), _TURNS.__getitem__, horizontal=True
            )
            across = st.slider("Keep, from left to right (%)", 0, 100, now.across)
            down = st.slider("Keep, from top to bottom (%)", 0, 100, now.down)
            if st.form_submit_button("Read again"):
                _forget_page_then(work, partial(read_again, Adjustment(turn, across, down)))
                st.rerun()


def unreadable(work: Workspace) -> None:
    text.notice(f"This cannot be scored. {work.clock.error}", "error")
    if work.desk and (index := work.clock.cohort_row) is not None:
        if work.desk.cohort.rows[index].now.stored:
            text.notice("The cohort keeps this row's earlier result.")
        elif work.desk.cohort.job_of(index).held_back and work.clock.original is not None:
            text.notice("To score it all the same, check the time asked for in the sidebar, and press Read again.")
        queue.other_actions(work, work.desk, index)
    elif isinstance(work.clock.error, BlankError):
        st.button("Record that the patient made no attempt", on_click=work.later(opening.record_no_attempt, work))


def offer_rescoring(work: Workspace, case: Case) -> None:
    clock = work.clock
    if clock.source not in ("case", "cohort"):
        return
    with engine.turn() as networks:
        if case.versions == versions(networks.reader(case.settings.reader)):
            return

    def score_again() -> None:
        if clock.case:
            work.update(opening.reread(clock.case, clock.case.settings))

    text.notice(
        "This is the stored result, from other software or weights. Scoring again drops its corrections and sign-off."
    )

    def ask() -> None:
        guard.discarding(work, unsaved.in_reviews(clock) + unsaved.in_cohort_row(work), score_again)

    st.button("Score again with today's models", on_click=work.later(ask))
