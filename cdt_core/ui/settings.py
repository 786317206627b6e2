"""The time asked for, the scheme, the reader and the limits."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.case.limits_file import read_limits
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.scoring.limits import Limits
from cdt_core.ui import guard, opening, text, unsaved, uploads
from cdt_core.ui.widgets import bound, one_of
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.verdict import limits_in_a_row, other_time_question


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
    current = case.settings if case else work.page_settings
    method = current.reader if METHODS[current.reader].scheme == current.scheme else None
    shown = {"time": str(current.time), "method": method, "scheme": current.scheme, "reader": current.reader}

    def setting(name: str) -> dict[str, Any]:
        queue = work.to_do_first if name == "time" else work.to_do
        change = partial(_change, work, bool(case), name)
        return bound(work.clock, name, shown[name], lambda chosen: queue.append(partial(change, chosen)))

    with st.sidebar:
        with st.container():
            if case and work.clock.cohort_row is not None:
                text.notice("These settings are for this row of the cohort alone.")
        st.text_input("Time asked for", **setting("time"))
        st.radio("Method", format_func=lambda reader: METHODS[reader].title, **one_of(METHODS, setting("method")))
        with st.expander("Advanced", expanded=method is None):
            for name, options in _ADVANCED.items():
                st.radio(name.title(), format_func=options.__getitem__, **one_of(options, setting(name)))
            _offer_limits(work, bool(case))
        if changes := current.limits.changes():
            text.notice(f"Your own limits: {limits_in_a_row(changes)}.", "warning")
            st.button("Use the default limits", on_click=work.later(_apply, work, bool(case), {"limits": Limits()}))


def offer_the_time_shown(work: Workspace, case: Case) -> None:
    """A good clock at another time may only mean that the sidebar was not set."""
    if case.other_time:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(other_time_question(case.other_time))
            change = work.later(_apply, work, True, {"time": case.other_time})
            st.button(f"Yes, score it against {case.other_time}", on_click=change)


def _offer_limits(work: Workspace, of_the_case: bool) -> None:
    def take(work: Workspace, key: str) -> None:
        for file in uploads.take(work, key):
            limits = read_limits(file.read())
            if limits == Limits():
                raise InputError(f"{file.name} changes no limit from its default.")
            _apply(work, of_the_case, {"limits": limits})

    with st.popover("Load your own limits"):
        uploads.uploader(work, "limits", "A TOML file, as fitted on the Cohort page", take, max_bytes=2**20)


def _change(work: Workspace, of_the_case: bool, name: str, chosen: str) -> None:
    change: dict[str, Any] = {name: chosen}
    if name == "time":
        change = {"time": ClockTime.parse(chosen)}
    elif name == "method":
        change = {"reader": chosen, "scheme": METHODS[chosen].scheme}
    _apply(work, of_the_case, change)


def _apply(work: Workspace, of_the_case: bool, change: dict[str, Any]) -> None:
    case = work.clock.case
    if case is None or not of_the_case:
        work.page_settings = replace(work.page_settings, **change)
        return
    settings = replace(case.settings, **change)
    # A cohort keeps only a row's last state, so what Undo could bring back here would be lost on leaving the row.
    if settings.reader != case.settings.reader:
        guard.discarding(work, unsaved.in_cohort_row(work), partial(opening.choose_reader, work, settings))
    elif settings != case.settings:
        losses = unsaved.in_cohort_row(work, corrections_stay=True)
        guard.discarding(work, losses, partial(work.update, case.rescored(settings)))
