"""Agreement with the known scores, as heat maps whose cells lead to their clocks, a curve and tables."""

from dataclasses import dataclass
from functools import partial
from html import escape

import streamlit as st

from cdt_core.batch.cohort import Cohort
from cdt_core.batch.results_csv import as_text, csv_file
from cdt_core.clock.scale import Scale
from cdt_core.evaluation.confusion import Confusion, ReviewStep, confusions, errors_by_review
from cdt_core.evaluation.labelled import comparable, with_a_result
from cdt_core.evaluation.pictures import agreement_png, cell_colours, review_curve_png
from cdt_core.evaluation.table import Table
from cdt_core.review.cohort_view import CohortView, Selection
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.cohort.own_limits import offer_fitting
from cdt_core.ui.frame import text
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.widgets import download_button
from cdt_core.wording.verdict import direction, own_limits_in_words

_WHOSE = "These are the machine's own scores, before any review, unless a table says otherwise."


@dataclass(frozen=True)
class _Report:
    """`clocks` counts those with both a known score and a result."""

    caption: str
    warnings: list[str]
    tables: list[Table]
    matrices: list[Confusion]
    steps: list[ReviewStep]
    clocks: int
    curve: bytes


def show_agreement(work: Workspace, view: CohortView) -> None:
    cohort = view.cohort
    if not cohort.has_known_scores:
        text.notice("No clock has a known score yet. Add some under Known scores, or in the table of clocks.")
        return
    if cohort.scale is None:
        text.notice("Say above which way your scores run.")
        return
    report = _report(work, cohort, cohort.scale)
    for warning in report.warnings:
        text.notice(warning, "warning")
    st.caption(f"{_WHOSE} Each row of a heat map adds up to 100%. Press a cell to see its clocks.")
    maps = "".join(_heat_map(number, matrix) for number, matrix in enumerate(report.matrices))
    component("pressable")(key=f"maps_{cohort.id}", data={"id": cohort.id, "html": f'<div class="maps">{maps}</div>'})
    headline, *others = (table for table in report.tables if not table.is_matrix)
    for table in others:
        if table.is_wide:
            _show(table)
    left, right = st.container(key="side_by_side").columns(2, gap="large")
    with left:
        _show(headline)
        with st.container(horizontal=True):
            download_button(work, "Pictures (PNG)", "agreement.png", "image/png", partial(_pictures, report))
            download_button(work, "Tables (CSV)", "agreement.csv", "text/csv", partial(_tables, report))
        offer_fitting(work, view, cohort.scale)
    with right:
        st.subheader("Errors against the share flagged", anchor=False)
        st.image(report.curve, width="stretch", alt="Wrong verdicts left, against the share of clocks reviewed")
        for table in others:
            if not table.is_wide:
                _show(table)


def open_cell(work: Workspace, view: CohortView, place: str) -> None:
    """`place` is the heat map's number, the row and the column."""
    if view.cohort.scale is None:
        return
    number, row, column = map(int, place.split())
    matrix = _report(work, view.cohort, view.cohort.scale).matrices[number]
    title = f"known {matrix.labels[row]}, given {matrix.labels[column]}"
    view.show_only(Selection(title.capitalize(), [line["row"] for line in matrix.cells[row][column]]))


def _report(work: Workspace, cohort: Cohort, scale: Scale) -> _Report:
    def make() -> _Report:
        files = cohort.outcomes()
        with engine.turn() as networks:
            warnings, tables = networks.agreement(files, scale)
        if cohort.waiting:
            warnings.append(f"Files that the stopped run did not reach were left out: {cohort.waiting}.")
        read = with_a_result(comparable(files, scale)[0])
        steps = errors_by_review(read)
        limits = own_limits_in_words(cohort.settings.limits.changes())
        caption = f"{len(read)} clocks have a result and a known score ({direction(scale)}). {_WHOSE} {limits}".strip()
        curve = review_curve_png(steps, len(read))
        return _Report(caption, warnings, tables, confusions(read, scale), steps, len(read), curve)

    return work.remember(("agreement", cohort.id, cohort.revision), make)


def _heat_map(number: int, matrix: Confusion) -> str:
    head = "".join(f"<th>{label}</th>" for label in matrix.labels)
    rows = [f"<tr><th><small>Given →<br>Known ↓</small></th>{head}</tr>"]
    for row, (known, shares, counts) in enumerate(zip(matrix.labels, matrix.shares, matrix.counts, strict=True)):
        cells = []
        for column, (given, share, count) in enumerate(zip(matrix.labels, shares, counts, strict=True)):
            ground, ink = cell_colours(share)
            cells.append(
                f'<td><button data-kind="open_cell" data-value="{number} {row} {column}" {"" if count else "disabled"} '
                f'aria-label="Known {known}, given {given}: {count}" style="background:{ground};color:{ink}">'
                f"{f'{share:.0%}<small>({count})</small>' if count else ''}</button></td>"
            )
        rows.append(f"<tr><th>{known}</th>{''.join(cells)}</tr>")
    return f"<table><caption>{escape(matrix.title)}</caption>{''.join(rows)}</table>"


def _show(table: Table) -> None:
    st.subheader(table.title, anchor=False)
    text.table(table.header, table.rows)


def _pictures(report: _Report) -> bytes:
    return agreement_png(report.matrices, report.steps, report.clocks, report.caption)


def _tables(report: _Report) -> bytes:
    rows = [[sentence] for sentence in (report.caption, *report.warnings)]
    for table in report.tables:
        rows += [[], [table.title], table.header, *table.rows]
    return csv_file(map(as_text, row) for row in rows)
