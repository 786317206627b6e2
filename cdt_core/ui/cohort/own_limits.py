"""Fitting a clinic's own limits to a cohort's known scores."""

from dataclasses import replace

import streamlit as st

from cdt_core.clock.scale import Scale
from cdt_core.evaluation.fitting import fit_limits
from cdt_core.evaluation.known import rated_clocks
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import text
from cdt_core.ui.frame.widgets import download_button
from cdt_core.wording.verdict import limits_in_a_row


def offer_fitting(work: Workspace, view: CohortView, scale: Scale) -> None:
    cohort = view.cohort
    st.subheader("Your own limits", anchor=False)
    if cohort.settings.scheme != "shulman":
        st.write("Limits can be fitted only for Shulman's rubric.")
        return
    st.write("Raters differ in what they call uneven, or off the numeral. Six limits can be fitted to your scores.")
    if st.button("Fit the limits", key=f"fit_{cohort.id}"):
        with st.spinner("Fitting"), engine.turn():
            view.fit = (
                cohort.revision,
                fit_limits(rated_clocks(cohort.outcomes_with_readings(), scale), cohort.settings.limits),
            )
    if view.fit is None or view.fit[0] != cohort.revision:
        return
    fit = view.fit[1]
    text.notice(fit.conclusion, "note" if fit.limits else "warning")
    if fit.table:
        text.table(fit.table.header, fit.table.rows)
    if limits := fit.limits:
        text.small(f"{limits_in_a_row(limits.changes())}. This cohort keeps the limits that it was scored with.")

        def use() -> None:
            work.settings = replace(work.settings, limits=limits)

        in_use = work.settings.limits == limits
        with st.container(horizontal=True):
            download_button(work, "Download the limits", "limits.toml", "application/toml", fit.to_toml().encode)
            label = "In use for new clocks" if in_use else "Use them for new clocks"
            st.button(label, disabled=in_use, on_click=work.later(use))
