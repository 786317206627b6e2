"""Cohort: many clocks at once, with those that need review first."""

import streamlit as st

from cdt_core.ui import cohort, shell
from cdt_core.ui.settings import settings_panel

with shell.page("cohort") as work:
    if work.cohort is None:
        settings_panel(work)
        cohort.take_files(work)
    else:
        used = work.cohort.settings
        st.caption(
            f"The {used.reader} reader and the {used.scheme} scheme, at {used.time} unless the manifest gives a time."
        )
        cohort.score_remaining(work.cohort)
        cohort.list_results(work, work.cohort)
        cohort.show_agreement(work, work.cohort)
