"""The time asked for, the scheme and the reader."""

from dataclasses import replace

import streamlit as st

from cdt_core.case.case import Case, Settings
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.pipeline import read_again
from cdt_core.ui import engine, text
from cdt_core.ui.workspace import Workspace

_SCHEMES = {"shulman": "Shulman's rubric", "suermann": "The paper's points"}
_READERS = {"neural": "Neural", "classical": "The paper's (classical)"}


def settings_panel(work: Workspace, case: Case | None = None) -> None:
    """With a case, these are its settings, and a change scores it again."""
    current = case.settings if case else work.settings
    st.session_state.update(time=str(current.time), scheme=current.scheme, reader=current.reader)

    def change() -> None:
        state = st.session_state
        try:
            _apply(
                work,
                bool(case),
                replace(current, time=ClockTime.parse(state.time), scheme=state.scheme, reader=state.reader),
            )
        except InputError as error:
            state.settings_error = str(error)

    with st.sidebar:
        st.divider()
        st.text_input("Time asked for", key="time", on_change=change)
        if error := st.session_state.pop("settings_error", None):
            text.notice(error, "error")
        st.radio("Scheme", list(_SCHEMES), format_func=_SCHEMES.__getitem__, key="scheme", on_change=change)
        st.radio("Reader", list(_READERS), format_func=_READERS.__getitem__, key="reader", on_change=change)


def reread(case: Case, settings: Settings) -> Case:
    with engine.turn() as networks:
        return read_again(case, settings, networks.reader(settings.reader))


def _apply(work: Workspace, to_case: bool, settings: Settings) -> None:
    case = work.clock.case if to_case else None
    if case and settings != case.settings:
        work.update(case.rescored(settings) if settings.reader == case.settings.reader else reread(case, settings))
    # A reopened case's settings are its own, and must not become the next patient's.
    if not case or work.clock.source != "case":
        work.settings = settings
