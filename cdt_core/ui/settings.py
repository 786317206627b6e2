"""The time asked for, the scheme and the reader."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.time import ClockTime
from cdt_core.ui import opening
from cdt_core.ui.workspace import Workspace

_SCHEMES = {"shulman": "Shulman's rubric", "suermann": "The paper's points"}
_READERS = {"neural": "Neural", "classical": "The paper's (classical)"}


def settings_panel(work: Workspace, case: Case | None = None) -> None:
    """With a case, these are its settings, and a change scores it again."""
    current = case.settings if case else work.settings
    keys = {name: work.key(name) for name in ("time", "scheme", "reader")}
    state = st.session_state
    state.update({keys["time"]: str(current.time), keys["scheme"]: current.scheme, keys["reader"]: current.reader})

    def on_change(name: str) -> Callable[[], None]:
        queue = work.to_do_first if name == "time" else work.to_do
        return lambda: queue.append(partial(_change, work, bool(case), name, state[keys[name]]))

    with st.sidebar:
        st.divider()
        st.text_input("Time asked for", key=keys["time"], on_change=on_change("time"))
        for name, options in (("scheme", _SCHEMES), ("reader", _READERS)):
            st.radio(
                name.title(), list(options), format_func=options.__getitem__, key=keys[name], on_change=on_change(name)
            )


def _change(work: Workspace, of_the_case: bool, name: str, chosen: str) -> None:
    change: dict[str, Any] = {name: ClockTime.parse(chosen) if name == "time" else chosen}
    case = work.clock.case
    if case is None or not of_the_case:
        work.settings = replace(work.settings, **change)
        return
    settings = replace(case.settings, **change)
    if settings.reader != case.settings.reader:
        opening.choose_reader(work, settings)
    elif settings != case.settings:
        work.update(case.rescored(settings))
