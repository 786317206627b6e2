"""The server's one store, the timer that empties it, and making Streamlit let go of discarded work."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import cache

import streamlit as st

from cdt_core.case.case import Settings
from cdt_core.case.limits_file import parse_limits
from cdt_core.clock.other_scales import SHULMAN
from cdt_core.resources import DEFAULT_IDLE_MINUTES, HEADLINE_VARIABLE, IDLE_VARIABLE, LIMITS_VARIABLE
from cdt_core.review.store import Store, Tab
from cdt_core.review.workspace import Workspace
from cdt_core.ui import classroom, engine, streamlit_internals

# Sooner than Streamlit would lose sight of a disconnected session, which it does without freeing it.
_MAX_SWEEP_S = 30
_SWEEPS_IN_THE_IDLE_TIME = 4
_M_ARENA_MAX = -8  # from malloc.h
_log = logging.getLogger(__name__)
_starting = threading.Lock()
_released = threading.Event()


def store() -> Store:
    """The one that all tabs share."""
    with _starting:
        return _store()


@cache
def _store() -> Store:
    idle_s = 60 * float(os.environ.get(IDLE_VARIABLE) or DEFAULT_IDLE_MINUTES)
    return Store(idle_s, _new_work, _clear_screens)


def _new_work() -> Workspace:
    """With the limits and the headline scale that `cdt app` was given, if any."""
    settings = Settings(limits=parse_limits(os.environ.get(LIMITS_VARIABLE, "")))
    work = Workspace(engine.reader, settings, for_teaching=classroom.is_on())
    work.choose_headline(os.environ.get(HEADLINE_VARIABLE, SHULMAN))
    return work


def forget_discarded_work(work: Workspace) -> None:
    """Call it once a page is drawn.

    A session keeps the callbacks of every widget that it ever showed, and with them each earlier patient's clock. They
    are dropped only when the clock or the cohort changes, so that a press on a widget that has just gone still counts.
    """
    shown = work.start_id, id(work.cohort_view)
    if st.session_state.get("shown") != shown:
        st.session_state["shown"] = shown
        streamlit_internals.forget_widgets_off_the_page()
        _released.set()


@contextmanager
def timer() -> Iterator[None]:
    """Sweeps the store while it is open. It runs in the server's event loop, where Streamlit keeps its sessions."""
    interval_s = min(_MAX_SWEEP_S, store().idle_s / _SWEEPS_IN_THE_IDLE_TIME)
    task = asyncio.create_task(repeat(_sweep, interval_s))
    try:
        yield
    finally:
        task.cancel()


async def repeat(action: Callable[[], Awaitable[None]], interval_s: float) -> None:
    """Until it is cancelled. One failure must not leave every later patient's work in memory for good."""
    while True:
        await asyncio.sleep(interval_s)
        try:
            await action()
        except Exception:
            _log.exception("Old work could not be released. It will be tried again.")


async def _sweep() -> None:
    if _released.is_set():
        _released.clear()
        await asyncio.to_thread(_give_memory_back)
    await asyncio.to_thread(store().release_expired, streamlit_internals.connected_sessions())
    if streamlit_internals.close_disconnected_sessions():
        _released.set()


def share_scratch_space() -> None:
    """glibc would keep a heap for nearly every user's thread, each as large as the heaviest work that it ever did."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, os.cpu_count() or 1)


def exempt_the_program_from_collection() -> None:
    """A full collection stops every user while it walks the libraries' objects, which never go.

    Call it only before the first request. What exists by then is never collected, so it must hold no patient's work.
    """
    gc.freeze()


def _give_memory_back() -> None:
    gc.collect()  # a workspace and its callbacks refer to each other
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)  # it would keep what was freed for the process's later use


def _clear_screens(tab: Tab) -> None:
    """A browser that still shows the released work is made to run again, and so to show that it is gone."""
    if not tab.work.is_empty:
        streamlit_internals.draw_again(list(tab.sessions))
        _released.set()
