"""Visits: one patient's clocks across dates, from the records of any number of patients."""

import streamlit as st

from cdt_core.ui import shell
from cdt_core.ui.visits import files, history

with shell.page("visits") as work:
    files.ask_for_records(work)
    shown = history.history_shown(work)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        files.choose_patient(work)
        if shown:
            history.offer_the_pdf(work, shown)
        files.offer_to_clear(work)
    with st.container():
        files.list_left_out(work)
    with st.container():
        files.list_files(work)
    if shown:
        history.show_history(work, shown)
