"""What every page has around it. A deep link runs a page without app.py, so each page sets all this up."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from cdt_core.errors import InputError
from cdt_core.ui import engine, guard, link, messages, text, unsaved
from cdt_core.ui.components import asset
from cdt_core.ui.patient_view import patient_view
from cdt_core.ui.retention import forget_discarded_work, store
from cdt_core.ui.store import UNSAVED_KEPT_DAYS, Tab
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.phrases import counted
from cdt_core.wording.verdict import INTENDED_USE

_SIDEBAR_PX = 240
_PAGES = {
    "score": ("Score", "schedule"),
    "process": ("Drawing process", "gesture"),
    "sanity": ("Sanity checks", "science"),
    "cohort": ("Cohort", "table_rows"),
    "visits": ("Visits", "history"),
    "about": ("About the models", "info"),
}


@contextmanager
def page(name: str) -> Iterator[Workspace]:
    title = _PAGES[name][0]
    # The icon is our own, because Streamlit would fetch a Material one from Google.
    st.set_page_config(f"{title} · Clock Drawing Test", asset("icon.svg"), "wide", _SIDEBAR_PX)
    st.html(f"<style>{asset('page.css')}</style>")
    tab = _own_tab()
    work = tab.work
    with work.lock:
        is_repeat = link.only_repeats(tab)
        messages.act_on(work, link.new_messages(tab))
        link.answer(tab)
        if work.ended:
            _say_that_work_has_gone(work)
            forget_discarded_work(work)
            st.stop()
        if work.patient_view:
            patient_view(work)
            forget_discarded_work(work)
            st.stop()
        _sidebar(work)
        with st.container(horizontal=True, vertical_alignment="center", key="title"):
            st.title(title, anchor=False, width="content")
            st.caption(INTENDED_USE)
        with st.container(key="complaint"):
            _complain(work, is_repeat)
            if work.question:
                guard.ask(work, work.question)
        try:
            yield work
        except InputError as error:
            text.notice(str(error), "error")
        forget_discarded_work(work)
    engine.load_in_background()


def _complain(work: Workspace, is_repeat: bool) -> None:
    """A complaint stays until the user does something else, which a message that is sent again is not."""
    if work.complaint or not is_repeat:
        work.complaint_on_screen = work.complaint
    if work.complaint_on_screen:
        text.notice(work.complaint_on_screen, "error")
    work.complaint = ""


def _own_tab() -> Tab:
    """Stops the run if the browser has yet to name its tab, or the server has no room for it."""
    try:
        tab = link.find_tab()
    except InputError as error:
        text.notice(str(error), "error")
        st.stop()
    if tab is None:
        link.answer(None)
        st.stop()
    return tab


def _sidebar(work: Workspace) -> None:
    with st.sidebar:
        st.subheader("Clock Drawing Test", anchor=False)
        for name, (label, icon) in _PAGES.items():
            st.page_link(f"pages/{name}.py", label=label, icon=f":material/{icon}:")
        close = work.later(lambda: guard.discarding(work, unsaved.in_tab(work), link.close_tab))
        st.button("Close this work", icon=":material/close:", on_click=close)
        st.caption(f"Unsaved work stays while this tab is open. Saved work goes after {_idle_time()} unused.")


def _say_that_work_has_gone(work: Workspace) -> None:
    if work.ended == "closed":
        text.large("The work is closed, and has left the server's memory.")
    else:
        text.large("The work in this tab is gone.")
        st.write(
            f"The server restarted, or released it. It releases saved work after {_idle_time()} unused, or sooner if "
            f"it runs short of memory, and unsaved work {UNSAVED_KEPT_DAYS} days after it last heard from the tab. "
            "A case file that was downloaded can be opened again."
        )
    st.button("Start again", type="primary", on_click=work.later(setattr, work, "ended", None))


def _idle_time() -> str:
    minutes = round(store().idle_s / 60)
    if minutes >= 60 and minutes % 60 == 0:
        return counted(minutes // 60, "hour")
    return counted(minutes, "minute")
