"""The table of a cohort's clocks, a page at a time. web/pressable.js sends what is pressed in it."""

import math
from html import escape

import streamlit as st

from cdt_core.batch.cohort import Cohort, Result
from cdt_core.case.json_lines import Line
from cdt_core.clock.opinion import Opinion
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.evaluation.comparison_report import judge_title
from cdt_core.figures.canvas import data_url, thumbnail, to_jpeg
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Workspace
from cdt_core.ui.cohort import filters, labels
from cdt_core.ui.frame import text
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.widgets import bound, bound_to
from cdt_core.wording.opinions import opinion_in_words

_ROWS_A_PAGE, _THUMBNAIL_PX = 20, 160
_KNOWN_SCORE = "Known score"
_ON_EITHER_SCALE = range(7)


def show_clocks(work: Workspace, view: CohortView) -> None:
    cohort = view.cohort
    _offer_filters(work, view)
    rows = filters.shown(view).rows
    if not rows:
        text.notice("There is no such clock in this cohort.")
        return
    pages = math.ceil(len(rows) / _ROWS_A_PAGE)
    view.page = min(view.page, pages)
    rows = rows[(view.page - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE]
    scale = cohort.scale or SHULMAN_1993
    headings = "Open", "File and id", "Result", _score_heading(scale), _KNOWN_SCORE, "Review", "Why"
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(_row(view, index, picture) for index, picture in zip(rows, _thumbnails(view, rows), strict=True))
    html = f'<table class="clocks"><tr>{head}</tr>{body}</table>'
    component("pressable")(key=f"clocks_{cohort.id}", data={"id": cohort.id, "html": html})
    if pages > 1:
        binding = bound_to(view, "page", view, "page")
        st.pagination(pages, default=binding.pop("value"), **binding)


def _score_heading(scale: Scale) -> str:
    return f"Score ({scale.best} is best)"


def _offer_filters(work: Workspace, view: CohortView) -> None:
    id, by_filter = view.cohort.id, filters.rows_by_filter(view.cohort)

    def search(words: str) -> None:
        view.search, view.page = words, 1

    chosen = view.filter if view.filter in by_filter else "All"
    with st.container(horizontal=True, vertical_alignment="center"):
        for name, rows in by_filter.items():
            st.button(
                f"{name} ({len(rows)})",
                type="primary" if name == chosen and not view.cell else "secondary",
                key=f"{name}_{id}",
                on_click=work.later(filters.choose, view, name),
            )
        label = "Find a file or an id"
        binding = bound(view, "search", view.search, search)
        st.text_input(label, placeholder=label, label_visibility="collapsed", width=180, **binding)
        st.caption("A clock needs review only if pass or fail is in doubt.", width="content")
    with st.container():
        if view.cell:
            text.notice(f"Only these are shown: {view.cell.title.lower()}.")


def _thumbnails(view: CohortView, rows: list[int]) -> list[str]:
    """Only those of the page on the screen are kept."""
    results = [view.cohort.rows[index].now for index in rows]
    kept = view.thumbnails
    view.thumbnails = {result: kept[result] if result in kept else _thumbnail(result) for result in results}
    return [view.thumbnails[result] for result in results]


def _thumbnail(result: Result) -> str:
    case = result.case()
    return data_url(to_jpeg(thumbnail(case.picture, _THUMBNAIL_PX)), "image/jpeg") if case else ""


def _row(view: CohortView, index: int, picture: str) -> str:
    cohort, scale = view.cohort, view.cohort.scale or SHULMAN_1993
    line, image = cohort.line(index), f'<img src="{picture}" alt="">' if picture else "Open"
    id = f"<br><b>{escape(line['id'])}</b>" if line["id"] else ""
    time = f"<br><small>Asked for {line['time']}</small>" if line.get("time") else ""
    label = f"Open row {index + 1}"
    cells = [
        f'<td><button data-kind="open_row" data-value="{index}" aria-label="{label}">{image}</button></td>',
        f'<td class="file">Row {index + 1}: {escape(labels.file_name(cohort, index))}{id}{time}</td>',
        text.cell(labels.result(line)),
        f'<td data-heading="{_score_heading(scale)}">{escape(labels.score(line, scale))}{_opinions(line, scale)}</td>',
        f'<td data-heading="{_KNOWN_SCORE}">{_known_score(cohort, index)}</td>',
        text.cell(labels.what_happened(cohort.rows[index], scale, line["id"])),
        text.cell(text.Small(labels.why(cohort.rows[index].now, line.get("notes", []), scale))),
    ]
    current = ' aria-current="true"' if index == view.last_opened else ""
    return f"<tr{current}>{''.join(cells)}</tr>"


def _opinions(line: Line, scale: Scale) -> str:
    said = (f"{judge_title(name)}: {opinion_in_words(Opinion(**one), scale)}" for name, one in line["opinions"].items())
    return "".join(f"<small>{escape(words)}</small>" for words in said)


def _known_score(cohort: Cohort, index: int) -> str:
    entry = cohort.rows[index].entry
    scores = cohort.scale.scores if cohort.scale else _ON_EITHER_SCALE
    is_shared = entry.shared and entry.score is not None
    # A shared score is an option apart, so that choosing the same number makes it this clock's own.
    options = f"<option selected disabled>{entry.score}?</option>" if is_shared else ""
    for score in dict.fromkeys([None, *scores, entry.score]):
        selected = " selected" if score == entry.score and not is_shared else ""
        options += f"<option{selected}>{'' if score is None else score}</option>"
    label = f"Known score of row {index + 1}"
    return f'<select data-kind="known_score" data-value="{index}" aria-label="{label}">{options}</select>'
