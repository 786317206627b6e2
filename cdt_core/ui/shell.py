"""What every page has around it. A deep link runs a page without app.py, so each page sets all this up."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from cdt_core.errors import InputError
from cdt_core.review.store import UNSAVED_KEPT_DAYS, Tab
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine, menu, messages
from cdt_core.ui.frame import questions, queueing, text, transport
from cdt_core.ui.frame.components import asset
from cdt_core.ui.frame.patient_view import patient_view
from cdt_core.ui.retention import forget_discarded_work, store
from cdt_core.wording.phrases import counted
from cdt_core.wording.verdict import INTENDED_USE

_SIDEBAR_PX = 240


@contextmanager
def page(name: str) -> Iterator[Workspace]:
    """Gives the tab's work, up to date and locked, with the menu, the title and any notices already drawn."""
    if name not in menu.pages():
        st.switch_page("pages/score.py")  # an open connection can ask for any page
    entry = menu.PAGES[name]
    # The icon is our own, because Streamlit would fetch a Material one from Google.
    st.set_page_config(f"{entry.label} · Clock Drawing Test", asset("icon.svg"), "wide", _SIDEBAR_PX)
    st.html(f"<style>{asset('page.css')}{asset('phone.css')}</style>")
    tab = _own_tab()
    work = tab.work
    with work.lock, queueing.in_order():
        if st.session_state.get("page") != name:
            st.session_state["page"] = name
            work.drop_seen_notices()
        messages.act_on(work, transport.new_messages(tab))
        transport.answer(tab)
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
            st.title(f"{entry.label}: {entry.question}", anchor=False, width="content")
            st.caption(INTENDED_USE)
        with st.container(key="complaint"):
            questions.show_notices(work)
        with st.container(key="over_the_page"):
            questions.show_news(work)
        try:
            yield work
        except InputError as error:
            text.notice(str(error), "error")
        questions.mark_notices_seen(work)
        forget_discarded_work(work)
    engine.load_in_background()


def _own_tab() -> Tab:
    """Stops the run if the browser has yet to name its tab, or the server has no room for it."""
    try:
        tab = transport.find_tab()
    except InputError as error:
        text.notice(str(error), "error")
        st.stop()
    if tab is None:
        transport.answer(None)
        st.stop()
    return tab


def _sidebar(work: Workspace) -> None:
    with st.sidebar:
        st.subheader("Clock Drawing Test", anchor=False)
        for name in menu.pages():
            menu.link_to(name)
        close = work.later(work.discarding, work.losses_in_tab, transport.close_tab)
        st.button("Finish and clear", icon=":material/close:", on_click=close)
        with st.popover("Where your work is kept", type="tertiary"):
            st.write(f"In the server's memory, and never on its disk. {_how_long(work)}")


def _how_long(work: Workspace) -> str:
    if work.for_teaching:
        return f"It goes after {_idle_time()} unused. This is a classroom, so bring no patient's clock."
    return f"Unsaved work stays while this tab is open. Saved work goes after {_idle_time()} unused."


def _say_that_work_has_gone(work: Workspace) -> None:
    if work.ended == "closed":
        text.large("The work is closed, and has left the server's memory.")
    elif work.for_teaching:
        text.large("The server has let go of what you did in this tab.")
    else:
        text.large("The work in this tab is gone.")
        st.write(
            f"The server restarted, or released it. It releases saved work after {_idle_time()} unused, or sooner if "
            f"it runs short of memory, and unsaved work {UNSAVED_KEPT_DAYS} days after it last heard from the tab. "
            "A PDF for the chart or a case file that was downloaded can be opened again."
        )
    st.button("Start again", type="primary", on_click=work.later(setattr, work, "ended", None))


def _idle_time() -> str:
    minutes = round(store().idle_s / 60)
    if minutes >= 60 and minutes % 60 == 0:
        return counted(minutes // 60, "hour")
    return counted(minutes, "minute")
