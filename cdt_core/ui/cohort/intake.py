"""Starting a cohort from files, or from one that was saved."""

import streamlit as st
from streamlit.typing import UploadedFile

from cdt_core.batch import cohort_file
from cdt_core.batch.cohort import Cohort
from cdt_core.batch.cohort_upload import MAX_COHORT_BYTES, open_upload
from cdt_core.errors import InputError
from cdt_core.io.archive import Member
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.cohort.columns import MAX_MANIFEST_MB, choose_columns
from cdt_core.ui.frame import uploads


def ask_for_files(work: Workspace) -> None:
    st.write("Score many clocks at once, review the doubtful ones, and measure agreement with scores of your own.")
    new, saved = st.tabs(["New cohort", "Saved cohort"])
    with saved:
        _ask_for_a_saved_one(work)
    with new:
        _ask_for_clocks(work)


def _ask_for_clocks(work: Workspace) -> None:
    megabytes = MAX_COHORT_BYTES // 2**20
    files_key, manifest_key = uploads.key(work, "cohort_files"), uploads.key(work, "cohort_manifest")
    label = f"Clocks or zips, {megabytes} MB in all. In a zip, a folder named 0 to 6 gives its clocks that known score."
    files = st.file_uploader(label, accept_multiple_files=True, key=files_key, max_upload_size=megabytes)
    label = "Manifest (optional): a CSV or .xlsx that lists the files, with any times, ids and known scores"
    manifest = st.file_uploader(label, key=manifest_key, max_upload_size=MAX_MANIFEST_MB)
    if any(cohort_file.is_cohort_file(file.getvalue()) for file in files):
        if len(files) > 1 or manifest:
            raise InputError("One of these files is a saved cohort. Upload it by itself.")
        _resume(work, files_key)
        st.rerun()

    upload = open_upload(list(map(_member, files)), _member(manifest) if manifest else None)
    choice = choose_columns(upload.manifest) if upload.manifest else None
    if st.button("Score them", type="primary", disabled=not files, key="score_them"):
        listing = choice.read() if choice else None
        jobs = upload.jobs(listing)
        taken = uploads.take(work, files_key) + uploads.take(work, manifest_key)
        size = sum(file.size for file in taken)
        columns_used = listing.describe(time_set=work.settings.time) if listing else ""
        work.cohort_view = CohortView(Cohort(jobs, work.settings, size, columns_used))
        st.rerun()


def _member(file: UploadedFile) -> Member:
    return Member(file.name, file.size, file.getvalue)


def _ask_for_a_saved_one(work: Workspace) -> None:
    label = f"A {cohort_file.SUFFIX} file, with its reviews and known scores"
    uploads.uploader(work, "saved_cohort", label, _resume, cohort_file.MAX_SAVED_BYTES)


def _resume(work: Workspace, key: str) -> None:
    for file in uploads.take(work, key):
        with engine.turn():
            cohort = cohort_file.load(file.read())
        work.cohort_view = CohortView(cohort, stopped=bool(cohort.waiting), saved_revision=cohort.revision)
