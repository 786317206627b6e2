"""The one question before unsaved work is discarded, and what the page says of the last thing that was done."""

import streamlit as st

from cdt_core.review.unsaved import Kind
from cdt_core.review.workspace import Question, Workspace
from cdt_core.ui.frame import text

_ADVICE = {
    Kind.WORDING: 'If it is the same patient, keep it, and press "Let the patient go on".',
    Kind.OVERRIDE: "An override can be saved once it is signed.",
    Kind.COHORT: "To save a cohort, press Save the cohort.",
    Kind.SKETCH: "To save a sketch, send it to Score, and download its case file.",
    Kind.LIVE_RUN: "A live check's curves can be downloaded.",
    Kind.ROW_CORRECTIONS: "",
    Kind.ROW_SIGNATURE: "",
}
_FOR_A_CLOCK = "To save a clock, download its PDF or its case file."


def show_notices(work: Workspace) -> None:
    """The complaint and the question, if there are any."""
    if work.complaint:
        text.notice(work.complaint_in_words, "error")
    if work.question:
        _ask(work, work.question)


def show_news(work: Workspace) -> None:
    """What has just worked. page.css lays it over the title's line, so that it moves nothing."""
    news = work.news
    if news is None:
        return
    with st.container(key="news", horizontal=True, vertical_alignment="center", width="content"):
        text.status(news.text)
        if news.if_missing:
            missing = work.later(work.hear_that_it_is_missing, news)
            st.button("It is not in my downloads", type="tertiary", on_click=missing)


def mark_notices_seen(work: Workspace) -> None:
    """Call it once the whole page is drawn. A run that the next press cut short may never have shown them."""
    for notice in (work.complaint, work.news):
        if notice:
            notice.seen = True


@st.dialog("Discard unsaved work?", dismissible=False)
def _ask(work: Workspace, question: Question) -> None:
    # A dialog is run again by itself, outside the page's lock.
    with work.lock:
        losses = question.losses()
        text.notice(f"This would lose {', '.join(map(str, losses))}.", "warning")
        st.write(" ".join(dict.fromkeys(_ADVICE.get(loss.kind, _FOR_A_CLOCK) for loss in losses)))
        with st.container(horizontal=True):
            keep = st.button("Keep it", type="primary")
            discard = st.button("Discard it and go on")
        if keep or discard:
            work.later(work.answer, question, discard)()
            st.rerun()
