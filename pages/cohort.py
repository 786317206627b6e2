"""Cohort: many clocks at once, with those that need review first."""

import streamlit as st

from cdt_core.ui import shell, text
from cdt_core.ui.cohort import results
from cdt_core.ui.settings import settings_panel

with shell.page("cohort") as work:
    if work.cohort is None:
        settings_panel(work)
        results.take_files(work)
    else:
        used = work.cohort.settings
        st.caption(
            f"The {used.reader} reader and the {used.scheme} scheme, at {used.time} unless the manifest gives a time."
        )
        if work.cohort.manifest_note:
            text.notice(work.cohort.manifest_note)
        results.score_remaining(work.cohort)
        results.list_results(work, work.cohort)
        results.show_agreement(work, work.cohort)
