"""The time asked for, the headline scale, the scheme, the reader and the limits."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from cdt_core.case.case import Case, Settings
from cdt_core.case.limits_file import read_limits
from cdt_core.clock.other_scales import HEADLINE_TIMES
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.review import load
from cdt_core.review.refusals import Reason, Refusal, RefusedError
from cdt_core.review.workspace import Workspace
from cdt_core.scoring.limits import Limits
from cdt_core.ui.frame import text, uploads
from cdt_core.ui.frame.widgets import bound, one_of, text_box
from cdt_core.wording.other_scales import HEADLINE_NAMES, WHAT_THE_SCALES_ARE
from cdt_core.wording.verdict import limits_in_a_row, other_time_question


class Method(NamedTuple):
    """A reader with the scheme that it was made for."""

    title: str
    scheme: str


METHODS = {
    "neural": Method("This project's reader, with Shulman's rubric", "shulman"),
    "classical": Method("Suermann et al.: their pipeline and points", "suermann"),
}
_ABOUT_SUERMANN = "The classical method is from a paper by Suermann et al. It finds the marks by image processing."
_ADVANCED = {
    "reader": {"neural": "Neural", "classical": "Classical (Suermann et al.)"},
    "scheme": {"shulman": "Shulman's rubric", "suermann": "Points (Suermann et al.)"},
}


def settings_panel(work: Workspace, of_the_clock: bool = False) -> None:
    """Those for new clocks, or with `of_the_clock` those of the Score page, where a change scores its clock again."""
    current = work.page_settings if of_the_clock else work.settings
    encounter_id = work.encounter.id if of_the_clock else None
    method = current.reader if METHODS[current.reader].scheme == current.scheme else None
    shown = {"method": method, "scheme": current.scheme, "reader": current.reader}

    def setting(name: str) -> dict[str, Any]:
        return bound(work, name, shown[name], work.later(_change, work, encounter_id, name))

    with st.sidebar:
        with st.container():
            if of_the_clock and work.row:
                text.notice("These settings are for this row of the cohort alone.")
        set_time = partial(_change, work, encounter_id, "time")
        st.text_input("Time asked for", **text_box(work, "time", str(current.time), set_time))
        if of_the_clock:
            _choose_headline(work)
        # It stays open while anything but the default is in use.
        with st.expander("Advanced", expanded=method != Settings().reader):
            st.radio("Method", format_func=lambda reader: METHODS[reader].title, **one_of(METHODS, setting("method")))
            st.caption(_ABOUT_SUERMANN)
            for name, options in _ADVANCED.items():
                st.radio(name.title(), format_func=options.__getitem__, **one_of(options, setting(name)))
            _offer_limits(work, encounter_id)
        if changes := current.limits.changes():
            text.notice(f"Your own limits: {limits_in_a_row(changes)}.", "warning")
            st.button("Use the default limits", on_click=work.later(_apply, work, encounter_id, {"limits": Limits()}))


def _choose_headline(work: Workspace) -> None:
    scale = work.record_options.headline
    binding = bound(work, "headline", scale, work.later(work.choose_headline))
    meaning = f"The scale whose points are shown first. Each has its usual time. {WHAT_THE_SCALES_ARE}"
    st.selectbox(
        "Headline scale", help=meaning, format_func=HEADLINE_NAMES.__getitem__, **one_of(HEADLINE_NAMES, binding)
    )
    with st.container():
        if work.headline_waits and HEADLINE_TIMES[scale] != work.page_settings.time:
            st.caption(f"This clock keeps its time. The next will be asked for {HEADLINE_TIMES[scale]}.")


def offer_the_time_shown(work: Workspace, case: Case) -> None:
    """A good clock at another time may only mean that the sidebar was not set."""
    if case.other_time:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(other_time_question(case.other_time))
            change = work.later(_apply, work, work.encounter.id, {"time": case.other_time})
            st.button(f"Yes, score it against {case.other_time}", on_click=change)


def _offer_limits(work: Workspace, encounter_id: str | None) -> None:
    def take(work: Workspace, key: str) -> None:
        for file in uploads.take(work, key):
            limits = read_limits(file.read())
            if limits == Limits():
                raise InputError(f"{file.name} changes no limit from its default.")
            _apply(work, encounter_id, {"limits": limits})

    with st.popover("Load your own limits"):
        uploads.uploader(work, "limits", "A TOML file, as fitted on the Cohort page", take, max_bytes=2**20)


def _time_of(typed: str) -> ClockTime:
    """The colon may be left out here, where the box shows at once what was understood.

    >>> str(_time_of("820")), str(_time_of("1110"))
    ('8:20', '11:10')
    """
    digits = typed.strip()
    if digits.isdecimal() and len(digits) in (3, 4):
        with suppress(InputError):
            return ClockTime.parse(f"{digits[:-2]}:{digits[-2:]}")
    return ClockTime.parse(typed)


def _change(work: Workspace, encounter_id: str | None, name: str, chosen: str) -> None:
    change: dict[str, Any] = {name: chosen}
    if name == "time":
        change = {"time": _time_of(chosen)}
    elif name == "method":
        change = {"reader": chosen, "scheme": METHODS[chosen].scheme}
    _apply(work, encounter_id, change)


def _apply(work: Workspace, encounter_id: str | None, change: dict[str, Any]) -> None:
    """With no encounter named, the change is for new clocks."""
    if encounter_id is None:
        work.settings = replace(work.settings, **change)
    elif encounter_id == work.encounter.id:
        load.change_settings(work, replace(work.page_settings, **change))
    else:
        raise RefusedError(Refusal(Reason.LEFT, ("Your change in the sidebar",)))
