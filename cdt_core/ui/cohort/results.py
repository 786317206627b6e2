"""The Cohort page's parts: taking files, listing results, and agreement with known scores."""

from functools import partial

import streamlit as st

from cdt_core.batch.cohort import MAX_COHORT_BYTES, Cohort, cohort_jobs
from cdt_core.batch.results_csv import to_csv
from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import SHULMAN_1993, SHULMAN_2000
from cdt_core.errors import InputError
from cdt_core.io.archive import Member
from cdt_core.ui import engine, guard, opening, text, unsaved, uploads
from cdt_core.ui.workspace import Delivery, Workspace
from cdt_core.wording.phrases import counted
from cdt_core.wording.verdict import VERDICT_WORDS, direction

_STATUS = {"needs_review": "Needs review", "unreadable": "Unreadable", "scored": "Scored"}
_SCALES = {SHULMAN_1993: "Shulman 1993", SHULMAN_2000: "Shulman 2000"}


def take_files(work: Workspace) -> None:
    megabytes = MAX_COHORT_BYTES // 2**20
    st.write(
        "Score many clocks at once. Give known scores in a manifest, or in a zip's folder names, to measure agreement."
    )
    files_key, manifest_key = uploads.key(work, "cohort_files"), uploads.key(work, "cohort_manifest")
    label = f"Clocks or zips, {megabytes} MB in all"
    files = st.file_uploader(label, accept_multiple_files=True, key=files_key, max_upload_size=megabytes)
    label = "Manifest (optional): a CSV or .xlsx with a file column, and any of time, id, score and numerals"
    manifest = st.file_uploader(label, key=manifest_key, max_upload_size=20)
    if st.button("Score them", type="primary", disabled=not files):
        chosen = [Member(file.name, file.size, file.getvalue) for file in files]
        jobs, manifest_note = cohort_jobs(chosen, manifest.getvalue() if manifest else None)
        taken = uploads.take(work, files_key) + uploads.take(work, manifest_key)
        work.cohort = Cohort(jobs, work.settings, sum(file.size for file in taken), manifest_note)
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
    order = sorted(range(len(cohort.rows)), key=lambda row: list(_STATUS).index(cohort.rows[row].line["status"]))
    lines = [cohort.rows[row].line for row in order]
    for column, (status, label) in zip(st.columns(3), _STATUS.items(), strict=True):
        column.metric(label, sum(line["status"] == status for line in lines))
    chosen = order[0] if work.cohort_choice is None else work.cohort_choice
    _table(work, cohort, order, chosen)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = f"cohort_choice_{id(cohort)}"
        st.session_state[key] = chosen
        st.selectbox(
            "Clock",
            order,
            format_func=partial(_row_name, cohort),
            key=key,
            on_change=lambda: setattr(work, "cohort_choice", st.session_state[key]),
            width=380,
        )
        unreadable = cohort.rows[chosen].stored is None
        st.button(
            "Open in Score", type="primary", disabled=unreadable, on_click=work.later(_open, work, cohort, order[0])
        )
        st.button("Export CSV", icon=":material/download:", on_click=work.later(_export, work, cohort))
        st.button("New cohort", on_click=work.later(_new_cohort, work))


def _table(work: Workspace, cohort: Cohort, order: list[int], chosen: int) -> None:
    """A click on any cell chooses its row. The one choice is the workspace's, and the table only shows it."""
    lines = [cohort.rows[row].line for row in order]
    table = {
        "Chosen": ["▶" if row == chosen else "" for row in order],
        "Row": [row + 1 for row in order],
        "File": list(map(_name, lines)),
        "Id": [line["id"] or "" for line in lines],
        "Result": list(map(_result, lines)),
        "Score (1 is best)": [str(line["score"] or "") for line in lines],
        "Known score": ["" if line["known_score"] is None else str(line["known_score"]) for line in lines],
        "Review": list(map(_what_happened, lines)),
        "Why": list(map(_why, lines)),
    }
    # The table's own highlight must not stay on a row that has moved, or is no longer the choice.
    key = f"cohort_table_{id(cohort)}_{cohort.revision}"
    clicked = st.session_state.get(key, {}).get("selection", {}).get("cells")
    if clicked and order[clicked[0][0]] != chosen:
        st.session_state[key] = {"selection": {"cells": []}}

    def choose() -> None:
        for position, _ in st.session_state[key].selection.cells:
            work.cohort_choice = order[position]

    st.dataframe(table, hide_index=True, key=key, on_select=choose, selection_mode="single-cell")


def _result(line: Line) -> str:
    if line["status"] != "scored":
        return _STATUS[line["status"]]
    return VERDICT_WORDS[SHULMAN_1993.verdict(line["score"])]


def _what_happened(line: Line) -> str:
    if line["score"] is None:
        return ""
    steps = [counted(line["corrections"], "correction")] if line["corrections"] else []
    if line["confirmed"]:
        steps.append(f"signed by {line['signed_by'] or 'a clinician'}")
    if line["score"] != line["machine_score"]:
        steps.append(f"the machine gave {line['machine_score']}")
    return ", ".join(steps) or "none yet"


def _why(line: Line) -> str:
    reason = " ".join(line["review_reasons"]) or line.get("error") or line["main_reason"]
    return " ".join([reason, *line.get("notes", [])])


def _open(work: Workspace, cohort: Cohort, first_row: int) -> None:
    row = first_row if work.cohort_choice is None else work.cohort_choice

    def open_row() -> None:
        opening.open_cases(work, [cohort.case(row)], _row_name(cohort, row))
        work.clock.cohort_row = row
        st.switch_page("pages/score.py")

    if cohort.rows[row].stored:
        guard.new_clock(work, then=open_row)


def _export(work: Workspace, cohort: Cohort) -> None:
    revision = cohort.revision

    def mark_exported() -> None:
        if work.cohort is cohort:
            work.exported_revision = revision

    work.deliver(Delivery("cohort.csv", "text/csv", to_csv(cohort.lines_by_file()), mark_exported))


def _new_cohort(work: Workspace) -> None:
    has_a_row_open = work.clock.cohort_row is not None

    def discard() -> None:
        if has_a_row_open:
            work.new_clock()
        work.cohort = work.cohort_choice = work.exported_revision = None

    losses = unsaved.in_tab(work) if has_a_row_open else unsaved.in_cohort(work)
    guard.discarding(work, losses, discard)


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


def _row_name(cohort: Cohort, row: int) -> str:
    return f"Row {row + 1}: {_name(cohort.rows[row].line)}"


def _name(line: Line) -> str:
    return ", ".join([line["source"], *(f"{part} {line[part]}" for part in ("page", "clock") if line[part] > 1)])
