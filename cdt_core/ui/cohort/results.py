"""The Cohort page's parts: taking files, listing results, and agreement with known scores."""

import streamlit as st

from cdt_core.batch.cohort import MAX_COHORT_BYTES, Cohort, cohort_jobs
from cdt_core.batch.results_csv import to_csv
from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import SHULMAN_1993, SHULMAN_2000
from cdt_core.errors import InputError
from cdt_core.io.archive import Member
from cdt_core.ui import engine, opening, text
from cdt_core.ui.score.new_clock import confirm_then
from cdt_core.ui.uploads import take
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.verdict import direction

_STATUS = {"needs_review": "Needs review", "unreadable": "Unreadable", "scored": "Scored"}
_SCALES = {SHULMAN_1993: "Shulman 1993", SHULMAN_2000: "Shulman 2000"}


def take_files(work: Workspace) -> None:
    megabytes = MAX_COHORT_BYTES // 2**20
    st.write(
        "Score many clocks at once. Give known scores in a manifest, or in a zip's folder names, to measure agreement."
    )
    files = st.file_uploader(
        f"Clocks or zips, {megabytes} MB in all", accept_multiple_files=True, max_upload_size=megabytes
    )
    manifest = st.file_uploader(
        "Manifest (optional): a CSV with a file column, and any of time, id, score and numerals", max_upload_size=20
    )
    if st.button("Score them", type="primary", disabled=not files):
        uploads = [Member(file.name, file.size, file.getvalue) for file in files]
        work.cohort = Cohort(cohort_jobs(uploads, manifest.getvalue() if manifest else None), work.settings)
        for file in files:
            take(file)
        st.rerun()


def score_remaining(cohort: Cohort) -> None:
    """Leaving the page pauses the work, and coming back goes on with it."""
    bar = st.empty()
    while cohort.waiting:
        bar.progress(cohort.done / cohort.total, f"Scoring {cohort.done + 1} of {cohort.total}")
        with engine.turn() as networks:
            cohort.score_next(networks.reader(cohort.settings.reader))
    bar.empty()


def list_results(work: Workspace, cohort: Cohort) -> None:
    order = sorted(range(len(cohort.rows)), key=lambda index: list(_STATUS).index(cohort.rows[index].line["status"]))
    lines = [cohort.rows[index].line for index in order]
    for column, (status, label) in zip(st.columns(3), _STATUS.items(), strict=True):
        column.metric(label, sum(line["status"] == status for line in lines))
    names = [_name(line) for line in lines]
    table = {
        "File": names,
        "Status": ["Confirmed" if line.get("confirmed") else _STATUS[line["status"]] for line in lines],
        "Score (1 is best)": [str(line["score"] or "") for line in lines],
        "As read": [{True: "pass", False: "fail", None: ""}[line["passed"]] for line in lines],
        "Why": [" ".join(line["review_reasons"]) or line.get("error") or line["main_reason"] for line in lines],
    }
    picked = st.dataframe(table, hide_index=True, on_select="rerun", selection_mode="single-row").selection.rows
    with st.container(horizontal=True, vertical_alignment="bottom"):
        place = st.selectbox("Clock", range(len(names)), picked[0] if picked else 0, names.__getitem__, width=380)
        if confirm_then(work, "Open in Score", "open_row", primary=True, disabled=lines[place]["score"] is None):
            opening.open_cases(work, [cohort.case(order[place])], names[place])
            work.clock.cohort_row = order[place]
            st.switch_page("pages/score.py")
        st.download_button(
            "Export CSV",
            lambda: to_csv(cohort.lines_by_file()),
            "cohort.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
        with st.popover("New cohort"):
            st.write("These results and their corrections will be lost. Export them first.")
            if st.button("Discard them and go on"):
                if work.clock.cohort_row is not None:
                    work.new_clock()
                work.cohort = None
                st.rerun()


def show_agreement(work: Workspace, cohort: Cohort) -> None:
    known = cohort.with_known_scores()
    if not known:
        return
    st.header("Agreement with your scores", anchor=False)
    scale = st.radio(
        "Which way does your scale run?", list(_SCALES), None, lambda one: f"{direction(one)} ({_SCALES[one]})"
    )
    if scale is None:
        return
    try:
        with engine.turn() as networks:
            warnings, tables = work.remember(("agreement", cohort, scale), lambda: networks.agreement(known, scale))
    except InputError as error:
        text.notice(str(error), "error")
        return
    st.caption("These are the machine's own scores, before any correction. Fail is the positive class.")
    for warning in warnings:
        text.notice(warning, "warning")
    figures, matrices = st.columns(2, gap="large")
    for index, table in enumerate(tables):
        with matrices if table.is_matrix else figures:
            st.subheader(table.title, anchor=f"table-{index}")
            text.table(table.header, table.rows)


def _name(line: Line) -> str:
    return ", ".join([line["source"], *(f"{part} {line[part]}" for part in ("page", "clock") if line[part] > 1)])
