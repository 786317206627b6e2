"""The one guard before everything that would discard unsaved work."""

from collections.abc import Callable

import streamlit as st

from cdt_core.ui import text, unsaved
from cdt_core.ui.workspace import Question, Workspace


def discarding(work: Workspace, losses: list[str], action: Callable[[], None]) -> None:
    """Act now if nothing would be lost, and otherwise once the user has agreed."""
    if losses:
        work.question = Question(losses, action)
    else:
        action()


def saving(work: Workspace, mark_saved: Callable[[], None]) -> None:
    """A question that was asked while the file was on its way needs no answer, if that file held all the work."""
    was_unsaved, question = unsaved.in_tab(work), work.question
    mark_saved()
    if question and set(question.losses) <= set(was_unsaved) and not unsaved.in_tab(work):
        work.question = None
        question.action()


def new_clock(work: Workspace, then: Callable[[], None] | None = None) -> None:
    """Start on the next patient."""

    def start() -> None:
        work.new_clock()
        if then:
            then()

    discarding(work, unsaved.in_clock(work), start)


@st.dialog("Discard unsaved work?", dismissible=False)
def ask(work: Workspace, question: Question) -> None:
    text.notice(f"This would lose {', '.join(question.losses)}.", "warning")
    st.write("To save a clock, download its case file. To save a cohort, press Save the cohort.")
    with st.container(horizontal=True):
        keep = st.button("Keep it", type="primary")
        discard = st.button("Discard it and go on")
    if keep or discard:
        with work.lock:
            if discard and work.question is question:
                work.to_do.append(question.action)
            work.question = None
        st.rerun()
