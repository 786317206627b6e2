"""The server's one store, the timer that empties it, and making Streamlit let go of discarded work.

Streamlit keeps a session's pictures and callbacks after its browser has gone, until some later write. So the timer also
ends sessions. This takes some of Streamlit's private names, which are used here and nowhere else.
"""

import ctypes
import gc
import os
import platform
import threading
import time
from functools import cache

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from cdt_core.resources import DEFAULT_IDLE_MINUTES, IDLE_VARIABLE
from cdt_core.ui.store import Store, Tab
from cdt_core.ui.workspace import Workspace

# Sooner than Streamlit would lose sight of a disconnected session, which it does without freeing it.
_MAX_SWEEP_S = 30
_starting = threading.Lock()
_released = threading.Event()


def store() -> Store:
    with _starting:
        return _store()


@cache
def _store() -> Store:
    idle_s = 60 * float(os.environ.get(IDLE_VARIABLE) or DEFAULT_IDLE_MINUTES)
    tabs = Store(idle_s, _clear_screens)
    threading.Thread(target=_sweep, args=(tabs,), daemon=True).start()
    return tabs


def forget_discarded_work(work: Workspace) -> None:
    """Call it once a page is drawn.

    A session keeps the callbacks of every widget that it ever showed, and with them each earlier patient's clock. They
    are dropped only when the clock or the cohort changes, so that a press on a widget that has just gone still counts.
    """
    context, shown = get_script_run_ctx(), (work.clock.id, id(work.desk))
    if context is None or st.session_state.get("shown") == shown:
        return
    st.session_state["shown"] = shown
    widgets = context.session_state._state._new_widget_state.widget_metadata
    on_page = context.shared.widget_ids_this_run.snapshot()
    for widget_id in list(widgets):
        # A component's events come through a second widget, whose id contains the component's.
        if not any(one in widget_id for one in on_page):
            del widgets[widget_id]
    _released.set()


def _sweep(tabs: Store) -> None:
    server = runtime.get_instance()
    while True:
        time.sleep(min(_MAX_SWEEP_S, tabs.idle_s / 4))
        if _released.is_set():
            _released.clear()
            _give_memory_back()
        tabs.release_idle()
        server._get_async_objs().eventloop.call_soon_threadsafe(_close_disconnected, server)


def _give_memory_back() -> None:
    gc.collect()  # a workspace and its callbacks refer to each other
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)  # it would keep what was freed for the process's later use


def _close_disconnected(server: runtime.Runtime) -> None:
    for info in server._session_mgr.list_sessions():
        if not server.is_active_session(info.session.id):
            server.close_session(info.session.id)
            _released.set()


def _clear_screens(tab: Tab) -> None:
    """A browser that still shows the released work is made to run again, and so to show that it is gone."""
    server = runtime.get_instance()

    def rerun() -> None:
        for session_id in tab.sessions:
            if info := server._session_mgr.get_active_session_info(session_id):
                info.session.request_rerun(None)
        _released.set()

    if not tab.work.is_empty:
        server._get_async_objs().eventloop.call_soon_threadsafe(rerun)
