"""One stage, large. Which one is a choice like any other, so that a link can name it."""

from collections.abc import Callable, Collection

import streamlit as st

from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame import text

_WIDTH_PX = 520


def offer(work: Workspace, percent: int, label: str) -> None:
    choose = work.later(work.sketchbook.choices.update, {"enlarged": percent})
    st.button(label, icon=":material/zoom_in:", key=f"enlarge_{percent}", width="stretch", on_click=choose)


def stage_among(work: Workspace, percents: Collection[int]) -> int | None:
    """The one that is enlarged. A stage that this drawing lacks is forgotten."""
    choices = work.sketchbook.choices
    percent = next((one for one in percents if one == choices.get("enlarged")), None)
    if percent is None:
        choices.pop("enlarged", None)
    return percent


def show(work: Workspace, percent: int, picture: bytes, describe: Callable[[], None]) -> None:
    """`describe` writes what stands beside the picture."""

    @st.dialog("One stage", width="large", on_dismiss=work.later(work.sketchbook.choices.pop, "enlarged", None))
    def dialog() -> None:
        if work.complaint:  # the dialog covers it
            text.notice(work.complaint_in_words, "error")
        with st.container(horizontal=True):
            st.image(picture, width=_WIDTH_PX, alt=f"The {percent}% stage, large")
            with st.container():
                describe()

    if not work.question:  # there can be only one dialog
        dialog()
