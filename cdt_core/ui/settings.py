"""The time asked for, the scheme and the reader."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.time import ClockTime
from cdt_core.ui import opening
from cdt_core.ui.workspace import Workspace


class Method(NamedTuple):
    """A reader with the scheme that it was made for."""

    title: str
    scheme: str


METHODS = {
    "neural": Method("This project's reader, with Shulman's rubric", "shulman"),
    "classical": Method("Suermann et al.: their pipeline and points", "suermann"),
}
_ADVANCED = {
    "reader": {"neural": "Neural", "classical": "Classical (Suermann et al.)"},
    "scheme": {"shulman": "Shulman's rubric", "suermann": "Points (Suermann et al.)"},
}


def settings_panel(work: Workspace, case: Case | None = None) -> None:
    """With a case, these are its settings, and a change scores it again."""
    current = case.settings if case else work.settings
    method = current.reader if METHODS[current.reader].scheme == current.scheme else None
    shown = {"time": str(current.time), "method": method, "scheme": current.scheme, "reader": current.reader}
    keys, state = {name: work.key(name) for name in shown}, st.session_state
    state.update({keys[name]: value for name, value in shown.items()})

    def on_change(name: str) -> Callable[[], None]:
        queue = work.to_do_first if name == "time" else work.to_do
        return lambda: queue.append(partial(_change, work, bool(case), name, state[keys[name]]))

    with st.sidebar:
        st.text_input("Time asked for", key=keys["time"], on_change=on_change("time"))
        titles = {reader: one.title for reader, one in METHODS.items()}
        st.radio("Method", list(titles), None, titles.__getitem__, keys["method"], on_change=on_change("method"))
        with st.expander("Advanced", expanded=method is None):
            for name, options in _ADVANCED.items():
                st.radio(name.title(), list(options), 0, options.__getitem__, keys[name], on_change=on_change(name))


def _change(work: Workspace, of_the_case: bool, name: str, chosen: str) -> None:
    change: dict[str, Any] = {name: chosen}
    if name == "time":
        change = {"time": ClockTime.parse(chosen)}
    elif name == "method":
        change = {"reader": chosen, "scheme": METHODS[chosen].scheme}
    case = work.clock.case
    if case is None or not of_the_case:
        work.settings = replace(work.settings, **change)
        return
    settings = replace(case.settings, **change)
    if settings.reader != case.settings.reader:
        opening.choose_reader(work, settings)
    elif settings != case.settings:
        work.update(case.rescored(settings))
