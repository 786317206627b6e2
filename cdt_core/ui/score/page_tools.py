"""Choosing the page and the clock, turning and cropping by hand, and what to do when nothing can be read."""

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.drawing.adjust import Adjustment
from cdt_core.errors import BlankError
from cdt_core.pipeline import no_attempt, versions
from cdt_core.ui import engine, opening, text
from cdt_core.ui.score.new_clock import confirm_then
from cdt_core.ui.settings import reread
from cdt_core.ui.workspace import Workspace


def source_bar(work: Workspace) -> None:
    clock = work.clock
    with st.container(horizontal=True, vertical_alignment="center"):
        if confirm_then(work, "New clock", "new_clock"):
            st.rerun()
        if clock.source == "pad" and not clock.history and st.button("Back to the pad"):
            clock.source = clock.case = clock.error = None
            st.rerun()
        if clock.cohort_row is not None:
            st.page_link("pages/cohort.py", label="Back to the cohort", icon=":material/arrow_back:")
        st.text(clock.name)


def choose_on_page(work: Workspace) -> None:
    clock = work.clock
    # Reading another part of the file would throw the review away.
    locked = clock.unsaved and clock.source in ("file", "case")
    why = "Download the case file, or undo your changes, first." if locked else None
    if clock.document and clock.document.pages > 1:
        label, key = f"Page, of {clock.document.pages}", work.key("page")
        st.session_state[key] = clock.page

        def turn_page() -> None:
            clock.page, clock.adjustment = st.session_state[key], Adjustment()
            opening.score_page(work)

        st.number_input(
            label, 1, clock.document.pages, key=key, on_change=turn_page, disabled=locked, help=why, width=200
        )
    if len(clock.on_page) > 1 and clock.case:
        text.notice(f"There are {len(clock.on_page)} clocks on this page. Choose the one to score.", "warning")
        with st.container(horizontal=True):
            for number, case in enumerate(clock.on_page, 1):
                with st.container(width=150):
                    st.image(case.picture, alt=f"Clock {number}")
                    st.button(
                        f"Clock {number}",
                        type="primary" if number == clock.case.origin.clock else "secondary",
                        disabled=locked,
                        help=why,
                        on_click=opening.choose_clock,
                        args=(work, number),
                    )
    if clock.source == "file" and clock.original is not None:
        _adjust(work, locked, why)


def _adjust(work: Workspace, locked: bool, why: str | None) -> None:
    clock, now = work.clock, work.clock.adjustment
    with st.expander("Rotate or crop the page", expanded=bool(clock.error)):
        picture, controls = st.columns([1, 2])
        if clock.original is not None:
            picture.image(clock.original, alt="The page")
        with controls.form(work.key(f"adjust_{clock.page}"), border=False):
            angles = [None, 0, 90, 180, 270]
            turn = st.radio(
                "Turn clockwise",
                angles,
                angles.index(now.turn_deg),
                lambda a: "automatic" if a is None else f"{a}°",
                horizontal=True,
            )
            across = st.slider("Keep, from left to right (%)", 0, 100, now.across)
            down = st.slider("Keep, from top to bottom (%)", 0, 100, now.down)
            if st.form_submit_button("Read again", disabled=locked, help=why):
                clock.adjustment = Adjustment(turn, across, down)
                opening.score_page(work)
                st.rerun()


def unreadable(work: Workspace) -> None:
    clock = work.clock
    text.notice(f"This cannot be scored. {clock.error}", "error")
    if isinstance(clock.error, BlankError) and st.button("Record that the patient made no attempt"):
        clock.error = None
        with engine.turn() as networks:
            work.update(no_attempt(clock.name, work.settings, networks.reader(work.settings.reader)))
        st.rerun()


def offer_rescoring(work: Workspace, case: Case) -> None:

    if work.clock.source != "case":
        return
    with engine.turn() as networks:
        current = versions(networks.reader(case.settings.reader))
    if case.versions != current:
        text.notice(
            "This is the stored result, from other software or weights. Scoring again drops its corrections and "
            "sign-off."
        )
        st.button("Score again with today's models", on_click=lambda: work.update(reread(case, case.settings)))
