"""Downloading the PDFs of a cohort's signed rows as one zip."""

import datetime

import streamlit as st

from cdt_core.errors import InputError
from cdt_core.records.signed_pdfs import SignedPdfs, signed_rows
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Delivery, Workspace
from cdt_core.ui import engine
from cdt_core.ui.retention import store


def offer(work: Workspace, view: CohortView) -> None:
    """The button, once there is a signed row."""
    if signed_rows(view.cohort):
        st.button("Signed PDFs", icon=":material/download:", on_click=work.later(_begin, work, view))


def _begin(work: Workspace, view: CohortView) -> None:
    view.pdfs = SignedPdfs(view.cohort, work.record_options)


def make_remaining(work: Workspace, view: CohortView) -> None:
    """Leaving the page pauses the work. If a row was changed meanwhile, it starts again, so that no PDF is stale."""
    if view.pdfs is None or view.pdfs.revision != view.cohort.revision:
        _begin(work, view)
    pdfs, bar = view.pdfs, st.empty()
    assert pdfs
    st.button("Cancel", on_click=work.later(setattr, view, "pdfs", None))
    while not pdfs.is_whole:
        bar.progress(pdfs.done / len(pdfs.rows), f"Making PDF {pdfs.done + 1} of {len(pdfs.rows)}")
        with engine.turn():
            pdfs.add_next()
        try:
            store().make_room(pdfs.size_bytes, work)
        except InputError as error:
            view.pdfs = None
            raise InputError("The PDFs come to more than the server keeps in memory. Use a smaller cohort.") from error
    view.pdfs = None
    name = f"cohort_{datetime.date.today()}_signed_pdfs.zip"
    work.deliver(
        Delivery(name, "application/zip", pdfs.finish(), may_be_large=True, caution=f": {pdfs.contents_in_words}")
    )
    st.rerun()
