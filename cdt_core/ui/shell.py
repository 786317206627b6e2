"""What every page has around it. A deep link runs a page without app.py, so each page sets all this up."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from starlette.formparsers import MultiPartParser

from cdt_core.errors import InputError
from cdt_core.ui import engine, text
from cdt_core.ui.components import asset
from cdt_core.ui.patient_view import patient_view
from cdt_core.ui.workspace import Workspace, workspace
from cdt_core.wording.verdict import INTENDED_USE

# Starlette would spool an upload over 1 MB to a temporary file. At 0 it never does.
MultiPartParser.spool_max_size = 0

_PAGES = {
    "score": ("Score", "schedule"),
    "process": ("Drawing process", "gesture"),
    "sanity": ("Sanity checks", "science"),
    "cohort": ("Cohort", "table_rows"),
    "visits": ("Visits", "history"),
    "about": ("About the models", "info"),
}


@contextmanager
def page(name: str) -> Iterator[Workspace]:
    title, work = _PAGES[name][0], workspace()
    # The icon is our own, because Streamlit would fetch a Material one from Google.
    st.set_page_config(f"{title} · Clock Drawing Test", asset("icon.svg"), layout="wide")
    st.html(f"<style>{asset('page.css')}</style>")
    if work.patient_view:
        patient_view(work)
        st.stop()
    with st.sidebar:
        st.subheader("Clock Drawing Test", anchor=False)
        for other, (label, icon) in _PAGES.items():
            st.page_link(f"pages/{other}.py", label=label, icon=f":material/{icon}:")
    st.title(title, anchor=False)
    st.caption(INTENDED_USE)
    try:
        yield work
    except InputError as error:
        text.notice(str(error), "error")
    engine.load_in_background()
