"""The server's one store, and the timer that empties it.

Streamlit keeps a session's pictures and callbacks after its browser has gone, until some later write. So the timer also
ends sessions. That takes two of Streamlit's private names, which are used here and nowhere else.
"""

import gc
import os
import threading
import time
from functools import cache

from streamlit import runtime

from cdt_core.resources import DEFAULT_IDLE_MINUTES, IDLE_VARIABLE
from cdt_core.ui.store import Store, Tab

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


def _sweep(tabs: Store) -> None:
    server = runtime.get_instance()
    while True:
        time.sleep(min(_MAX_SWEEP_S, tabs.idle_s / 4))
        if _released.is_set():
            _released.clear()
            gc.collect()  # a workspace and its callbacks refer to each other
        tabs.release_idle()
        server._get_async_objs().eventloop.call_soon_threadsafe(_close_disconnected, server)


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
