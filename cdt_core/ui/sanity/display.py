"""The Sanity checks page's table of verdicts, and its charts."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from cdt_core.explain.catalogue import EDGE_DETECTOR, METHODS, title_of
from cdt_core.explain.curves import Curve, DeletionCurve, layer_labels
from cdt_core.explain.verdicts import JUDGED_MEASURES, Answer, method_verdicts
from cdt_core.figures import check_charts, trust_table
from cdt_core.figures.canvas import to_png
from cdt_core.figures.check_charts import ChartStyle
from cdt_core.figures.colours import OUTCOME_COLOURS
from cdt_core.figures.saliency_figures import decay_figure
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame import text
from cdt_core.ui.frame.widgets import download_button, one_of, remembered, segments
from cdt_core.ui.sanity.results import Shown
from cdt_core.wording.phrases import listed

_ANSWER_COLOURS = {
    Answer.YES: OUTCOME_COLOURS["met"],
    Answer.NO: OUTCOME_COLOURS["failed"],
    Answer.UNSURE: OUTCOME_COLOURS["not_applicable"],
}
_AS_MEASURED, _SCALED, _LITERAL = "As measured", "Between floor and ceiling", "The paper's literal Eq. 1"
_SPREADS: dict[str, Literal["spread", "seed_spread"] | None] = {
    "None": None,
    "Over sketches": "spread",
    "Over seeds": "seed_spread",
}


def show_verdicts(shown: Shown) -> None:
    verdicts = method_verdicts(shown.curves, shown.deletion_curves, shown.stage)
    text.large(trust_table.conclusion(verdicts))
    st.text(shown.description)
    rows: list[list[text.Content]] = []
    for verdict in verdicts:
        rows.append([title_of(verdict.method)])
        for judgement, figure in zip(verdict.judgements, trust_table.figures_of(verdict), strict=True):
            if judgement is None:
                rows[-1].append(figure)
            else:
                answer = judgement.answer
                rows[-1].append(text.Pill(trust_table.ANSWER_WORDS[answer], _ANSWER_COLOURS[answer], then=figure))
    rows.append(["The rule", *map(text.Small, trust_table.RULES)])
    text.table(["Method", *trust_table.QUESTIONS], rows)
    st.caption(f"{trust_table.INTERVAL_RULE} Passing is necessary, and not sufficient.")
    if not shown.deletion_curves or any(one.floor is None and one.method in METHODS for one in shown.curves):
        st.caption("What was not measured needs a live run, or `cdt sanity --store` and `cdt deletion --store`.")


def show_curves(work: Workspace, shown: Shown) -> None:
    st.header("Does the map change when the weights are destroyed?", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        highlighted = st.selectbox(
            "Highlight",
            format_func=lambda method: title_of(method) if method else "All methods",
            width=240,
            **one_of([None, *METHODS], remembered(work, "highlight", None)),
        )
        view = st.segmented_control(
            "Correlation", **segments([_AS_MEASURED, _SCALED, _LITERAL], remembered(work, "view", _AS_MEASURED))
        )
        spread = st.selectbox(
            "Bands (one deviation)", width=170, **one_of(_SPREADS, remembered(work, "spread", "None"))
        )
    style = ChartStyle(highlighted, _SPREADS[spread], between_floor_and_ceiling=view == _SCALED)
    measures = ("paper_signed", "paper") if view == _LITERAL else JUDGED_MEASURES

    def draw(
        chart: Callable[..., bytes], curves: list[Curve] | list[DeletionCurve], alt: str, *options: object
    ) -> None:
        key = chart.__name__, shown.stage, shown.order, options
        st.image(_remembered_picture(work, shown, key, lambda: chart(curves, *options)), width="stretch", alt=alt)

    draw(check_charts.sanity_chart, shown.curves, "The sanity curves", measures, style)
    st.caption(_curves_caption(shown, measures[1], style))
    in_this_order = [curve for curve in shown.sanity.curves if curve.order == shown.order]
    if len({curve.stage for curve in in_this_order}) > 1:
        draw(check_charts.stages_chart, in_this_order, "The stages side by side", measures, style)
    _download(work, "Download the curves", shown.sanity.to_csv, "sanity.csv")

    if shown.deletion and shown.deletion_curves:
        st.header("Does the map find the ink that matters?", anchor=False)
        draw(check_charts.deletion_chart, shown.deletion_curves, "The deletion curves", highlighted)
        st.caption("A useful map brings the probability down sooner than a random order does.")
        _download(work, "Download the deletion curves", shown.deletion.to_csv, "deletion.csv")


def show_decay(work: Workspace, shown: Shown) -> None:
    st.header("The maps as the layers are randomised", anchor=False)
    example, prefix = shown.sanity.example, f"{shown.order}_{shown.stage}"
    maps = {method: example[f"{prefix}_{method}"] for method in METHODS if f"{prefix}_{method}" in example}
    figure = _remembered_picture(
        work,
        shown,
        ("decay", prefix),
        lambda: to_png(decay_figure(example[f"input_{shown.stage}"], maps, layer_labels(shown.order))),
    )
    st.image(figure, "The first sketch checked" if shown.is_live else "A generated clock", width="stretch")


def _remembered_picture(work: Workspace, shown: Shown, key: tuple[object, ...], draw: Callable[[], bytes]) -> bytes:
    """A whole class sees the same stored pictures. A live one is its own tab's alone."""
    return work.remember((shown.sanity, *key), draw) if shown.is_live else _shared_picture(repr(key), draw)


@st.cache_resource(show_spinner=False, max_entries=60)
def _shared_picture(key: str, _draw: Callable[[], bytes]) -> bytes:
    return _draw()


def _curves_caption(shown: Shown, measure: str, style: ChartStyle) -> str:
    sentences = ["Layers are randomised from left to right, and a sound method falls to its floor on both charts."]
    if style.between_floor_and_ceiling:
        sentences.append("Here every method's floor is at 0, and its ceiling at 1.")
    else:
        sentences.append(
            "A floor above 0 is dashed: a map that is multiplied by the input agrees that well with a random map times "
            "the input. A smoothed method's ceiling, its agreement with itself, is dotted."
        )
    sentences.append("The edge detector ignores the network, so it stays at 1.")
    curves = [curve for curve in shown.curves if curve.measure == measure and curve.method != EDGE_DETECTOR]
    if undefined := [f"{sum(one.undefined)} of {title_of(one.method)}'s" for one in curves if any(one.undefined)]:
        sentences.append(f"A constant map has no correlation. Over all layers, {listed(undefined)} maps are left out.")
    return " ".join(sentences)


def _download(work: Workspace, label: str, to_csv: Callable[[], str], name: str) -> None:
    download_button(work, label, name, "text/csv", lambda: to_csv().encode())
