"""The rules, the networks and the raters side by side, and the clocks on which they differ."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st
from matplotlib.figure import Figure

from cdt_core.batch.cohort import Cohort
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.drawing.drawing import Pixels
from cdt_core.evaluation import comparison_report as report
from cdt_core.evaluation.comparison import Comparison, Disagreement, compare
from cdt_core.figures.canvas import data_url, thumbnail, to_jpeg
from cdt_core.figures.chart_file import FIGURE_FORMATS, chart_file
from cdt_core.review.cohort_view import CohortView, Selection
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.cohort import labels
from cdt_core.ui.frame import text
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.widgets import download_button
from cdt_core.wording.opinions import shared_with
from cdt_core.wording.phrases import counted

_THUMBNAIL_PX = 256
_DIFFERENCES_PX = 560


def show_networks(work: Workspace, view: CohortView) -> None:
    cohort = view.cohort
    if cohort.has_known_scores and cohort.scale is None:
        text.notice("Say above which way your scores run.")
        return
    _consult_the_guests(cohort)
    scale = cohort.scale or SHULMAN_1993
    found = work.remember(("comparison", cohort.id, cohort.revision), lambda: compare(cohort.outcomes(), scale))
    guests = engine.guests()
    changed = [
        f"The opinions of {name} are those saved with this cohort, by other weights than it has now. To compare the "
        "new ones, give the scorer another name."
        for name in cohort.saved_by_other_weights(guests.weights)
    ]
    for warning in (*guests.problems, *changed, *found.warnings):
        text.notice(warning, "warning")
    st.caption(f"These are before any review. Our network is a second opinion. {shared_with(cohort.settings.reader)}")
    if found.judges:
        _show_figures(work, cohort, found)
    else:
        text.notice("With known scores, each is also measured against your raters. Add some under Known scores.")
    _show_gallery(work, view, found, scale)


def _consult_the_guests(cohort: Cohort) -> None:
    """A saved cohort may have been scored without the networks that this server was started with."""
    with engine.turn() as networks:
        reader = networks.reader(cohort.settings.reader)
    unseen, bar = cohort.unseen_by(reader), st.empty()
    for done, index in enumerate(unseen):
        bar.progress(done / len(unseen), f"Asking your networks about {counted(len(unseen), 'clock')}")
        with engine.turn():
            cohort.consult(index, reader)
    bar.empty()


def _show_figures(work: Workspace, cohort: Cohort, found: Comparison) -> None:
    against_the_raters, *differences = report.comparison_tables(found)
    st.subheader(against_the_raters.title, anchor=False)
    text.table(against_the_raters.header, against_the_raters.rows)
    st.caption(report.METHOD)
    curves, tests = st.container(key="side_by_side").columns(2, gap="large")

    def draw() -> bytes | None:
        figure = report.roc_figure(found)
        return chart_file(figure, "png") if figure else None

    with curves:
        st.subheader("ROC curves", anchor=False)
        if picture := work.remember(("roc", cohort.id, cohort.revision), draw):
            st.image(picture, width="stretch", alt="Sensitivity against 1 - specificity")
            _offer_figure(work, "ROC curves", "roc", partial(report.roc_figure, found))
        else:
            text.notice("These need clocks that the raters pass, and clocks that they fail.")
    with tests:
        for table in differences:
            st.subheader(table.title, anchor=False)
            with st.container(height=_DIFFERENCES_PX if len(found.judges) > 2 else "content", border=False):
                text.table(table.header, table.rows)


def _show_gallery(work: Workspace, view: CohortView, found: Comparison, scale: Scale) -> None:
    cohort, total = view.cohort, len(found.disagreements)
    st.subheader(f"They differ on {counted(total, 'clock')}", anchor=False)
    gallery = work.remember(("gallery", cohort.id, cohort.revision), lambda: _with_pictures(cohort, found))
    with st.container(horizontal=True):
        download_button(
            work, "Tables (CSV)", "comparison.csv", "text/csv", partial(report.comparison_csv, found, scale)
        )
        if gallery:
            _offer_figure(work, "Gallery", "gallery", partial(report.gallery_figure, gallery, total, scale))
            st.button(f"Show all {total} in the table", on_click=work.later(_select, view, found))
    if gallery:
        first = f"The first {len(gallery)}. " if total > len(gallery) else ""
        st.caption(f"{first}Each one's verdict and score, where {scale.best} is best. Press a clock to open it.")
        cards = "".join(_card(cohort, clock, picture, scale) for clock, picture in gallery)
        component("pressable")(
            key=f"gallery_{cohort.id}", data={"id": cohort.id, "html": f'<div class="gallery">{cards}</div>'}
        )


def _with_pictures(cohort: Cohort, found: Comparison) -> list[tuple[Disagreement, Pixels]]:
    gallery = []
    for clock in found.disagreements[: report.MAX_IN_A_GALLERY]:
        if clock.row is not None and (case := cohort.rows[clock.row].first.case()):
            gallery.append((clock, thumbnail(case.picture, _THUMBNAIL_PX)))
    return gallery


def _card(cohort: Cohort, clock: Disagreement, picture: Pixels, scale: Scale) -> str:
    assert clock.row is not None
    answers = (f"{report.judge_title(judge)}: {report.answer_of(clock, judge, scale)}" for judge in clock.passed)
    return (
        f'<figure><button data-kind="open_row" data-value="{clock.row}" aria-label="Open row {clock.row + 1}">'
        f'<img src="{data_url(to_jpeg(picture), "image/jpeg")}" alt=""></button><figcaption>'
        f"<b>{escape(labels.file_name(cohort, clock.row))}</b><br>"
        f"{'<br>'.join(map(escape, answers))}</figcaption></figure>"
    )


def _offer_figure(work: Workspace, label: str, name: str, draw: Callable[[], Figure | None]) -> None:
    def file(suffix: str) -> bytes:
        figure = draw()
        assert figure
        return chart_file(figure, suffix)

    with st.container(horizontal=True, width="content"):
        for suffix, media_type in FIGURE_FORMATS.items():
            download_button(work, f"{label} ({suffix.upper()})", f"{name}.{suffix}", media_type, partial(file, suffix))


def _select(view: CohortView, found: Comparison) -> None:
    rows = [one.row for one in found.disagreements if one.row is not None]
    view.show_only(Selection("Clocks on which they differ", rows))
