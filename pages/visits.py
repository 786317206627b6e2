"""Visits: one patient's clocks across dates."""

import streamlit as st

from cdt_core.ui import shell, uploads, visits
from cdt_core.ui.opening import add_visits

with shell.page("visits") as work:
    label = "Add case files (.cdt.json) of one patient. They are saved from the Score page."
    key = uploads.key(work, "visits")
    st.file_uploader(
        label, accept_multiple_files=True, key=key, max_upload_size=20, on_change=work.later(add_visits, work, key)
    )
    visits.show_history(work)
