"""The Sanity checks page's table of verdicts, and its charts."""

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

import streamlit as st

from cdt_core.batch.results_csv import as_text, csv_file
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.explain import checks_file
from cdt_core.explain.catalogue import (
    EDGE_DETECTOR,
    ONLY_PASSING_CLOCKS,
    ORDERS,
    RANDOM,
    SCORE_METHODS,
    title_of,
)
from cdt_core.explain.curves import Curve, DeletionCurve, SanityResult
from cdt_core.explain.verdicts import JUDGED_MEASURES, Answer, method_verdicts
from cdt_core.figures import check_charts, trust_table
from cdt_core.figures.canvas import from_png, to_png
from cdt_core.figures.check_charts import ChartStyle
from cdt_core.figures.colours import OUTCOME_COLOURS
from cdt_core.figures.saliency_figures import CLASS_KEY, FAIL_KEY, decay_figure, with_footer
from cdt_core.figures.table_picture import table_picture
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame import text
from cdt_core.ui.frame.widgets import download_button, one_of, remembered, segments
from cdt_core.ui.sanity.results import Check, Shown
from cdt_core.wording.opinions import TEACHING_MODEL, WHAT_SALIENCY_IS
from cdt_core.wording.phrases import counted, listed

_ANSWER_COLOURS = {
    Answer.YES: OUTCOME_COLOURS["met"],
    Answer.NO: OUTCOME_COLOURS["failed"],
    Answer.UNSURE: OUTCOME_COLOURS["not_applicable"],
}
_CHECKS: tuple[Check, ...] = get_args(Check)
_QUESTIONS: dict[Check, str] = {
    "localisation": "Does the map point at the fault?",
    "sanity": "Does the map change when the weights are destroyed?",
    "deletion": "Does the map find the ink that matters?",
}
_FAVOURED = (
    "This network was trained to put Gradient × Activation on the fault, so pointing at the fault favours that method. "
    "The other checks were no part of its training."
)
_AS_MEASURED, _SCALED, _LITERAL = "As measured", "Between floor and ceiling", "The paper's literal Eq. 1"
_SPREADS: dict[str, Literal["spread", "seed_spread"] | None] = {
    "None": None,
    "Over drawings": "spread",
    "Over seeds": "seed_spread",
}


def show_verdicts(work: Workspace, shown: Shown) -> None:
    verdicts = method_verdicts(shown.curves, shown.deletion_curves, shown.stage, shown.hits)
    text.large(trust_table.conclusion(verdicts))
    text.small(f"{WHAT_SALIENCY_IS} Each method makes one in its own way, and not all can be trusted.")
    text.small(_inputs(shown))
    rows: list[list[text.Content]] = []
    for verdict in verdicts:
        rows.append([title_of(verdict.method)])
        for judgement, figure in zip(verdict.judgements, trust_table.figures_of(verdict), strict=True):
            if judgement is None:
                rows[-1].append(figure)
            else:
                answer = judgement.answer
                rows[-1].append(text.Pill(trust_table.ANSWER_WORDS[answer], _ANSWER_COLOURS[answer], then=figure))
    rules = list(trust_table.RULES[: len(verdicts[0].judgements)]) if verdicts else []
    if chance := next((one for one in shown.hits or () if one.method == RANDOM), None):
        rules[-1] += f" Random ink: {chance.hits / chance.clocks:.0%}."
    rows.append(["The rule", *map(text.Small, rules)])
    header = ["Method", *trust_table.QUESTIONS[: len(rules)]]
    with st.container(key="verdicts"):
        text.table(header, rows)
    st.caption(f"{trust_table.INTERVAL_RULE} Passing is necessary, and not sufficient. {_settings(shown)}")
    if _caveat(shown):
        st.caption(_caveat(shown))
    if any(None in verdict.judgements for verdict in verdicts):
        st.caption(
            '"Not measured" means that the check was not run for that method, or that all its maps were constant.'
        )
    draw = partial(table_picture, header, list(map(trust_table.in_words, verdicts)))
    by_column = " ".join(f"Check {number}: {rule}" for number, rule in enumerate(rules, 1))
    note = f"{by_column} Figures have 95% intervals. {_inputs(shown)} {_settings(shown)} {_caveat(shown)}"
    _offer_picture(work, shown, "verdicts", draw, note)


def _inputs(shown: Shown) -> str:
    inputs = dict.fromkeys(shown.input_of(check) for check in _CHECKS if getattr(shown.checks, check))
    teaching = f" {TEACHING_MODEL}" if shown.checks.network == SHORTCUT else ""
    return f"{shown.origin}: {'; '.join(inputs)}. {shown.whose}.{teaching}"


def _settings(shown: Shown) -> str:
    if shown.checks.sanity is None:
        return ""
    settings = shown.checks.sanity.settings
    layer = f" Grad-CAM is on the layer {settings['cam_layer']}." if settings.get("cam_layer") else ""
    return f"Scrambling: {ORDERS[shown.order]}, with {counted(settings.get('seeds', 1), 'random seed')}.{layer}"


def _caveat(shown: Shown) -> str:
    return _FAVOURED if shown.checks.network == NETWORK else ""


def show_checks(work: Workspace, shown: Shown) -> None:
    """Each that was run, under a heading and a line that says what it was run on."""
    checks, highlighted = shown.checks, None
    name = checks_file.file_name(f"{checks.network}_{shown.origin.lower()}")
    download_button(
        work, "Download these results, to load again", name, "application/json", partial(checks_file.dump, checks)
    )
    if checks.localisation:
        _heading(shown, "localisation")
        table = trust_table.by_kind_of_fault(checks.localisation.hits)
        text.table(*table)
        caption = (
            "How often the peak of the blurred map lies on the fault, or where a missing part belongs, with 95% "
            "intervals. A clock counts even if the network misses its fault."
        )
        st.caption(caption)
        note = _slide_note(shown, "localisation", f"{caption} {_caveat(shown)}")
        with st.container(horizontal=True):
            _offer_picture(work, shown, "localisation", partial(table_picture, *table), note)
            _download(work, "Download this table", shown, "localisation")
    if checks.sanity and shown.curves:
        highlighted = _show_curves(work, shown, checks.sanity)
    if shown.deletion_curves:
        _heading(shown, "deletion")
        of_what = "a pass" if shown.of_a_scorer else "the class"
        which = ONLY_PASSING_CLOCKS if shown.of_a_scorer else ""
        caption = f"If a map is useful, its curve lies below that of the random order. {which}"
        draw = partial(_draw, work, shown, _slide_note(shown, "deletion", caption))
        draw(check_charts.deletion_chart, shown.deletion_curves, "The deletion curves", highlighted, of_what)
        st.caption(caption)
        _download(work, "Download the deletion curves", shown, "deletion")
    if checks.sanity and shown.curves:
        _show_decay(work, shown, checks.sanity)


def _heading(shown: Shown, check: Check) -> None:
    st.header(_QUESTIONS[check], anchor=False)
    text.small(shown.label_of(check))


def _slide_note(shown: Shown, check: Check, caption: str) -> str:
    """All that the page says around a figure."""
    return f"{_QUESTIONS[check]} {caption} {shown.label_of(check)}"


def _show_curves(work: Workspace, shown: Shown, sanity: SanityResult) -> str | None:
    """Gives the method that is highlighted."""
    _heading(shown, "sanity")
    methods = [method for method in SCORE_METHODS if any(curve.method == method for curve in shown.curves)]
    if work.sketchbook.choices.get("highlight") not in methods:
        work.sketchbook.choices.pop("highlight", None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        highlighted = st.selectbox(
            "Highlight",
            format_func=lambda method: title_of(method) if method else "All methods",
            width=240,
            **one_of([None, *methods], remembered(work, "highlight", None)),
        )
        view = st.segmented_control(
            "Correlation", **segments([_AS_MEASURED, _SCALED, _LITERAL], remembered(work, "view", _AS_MEASURED))
        )
        spread = st.selectbox(
            "Bands (one deviation)", width=170, **one_of(_SPREADS, remembered(work, "spread", "None"))
        )
    style = ChartStyle(highlighted, _SPREADS[spread], between_floor_and_ceiling=view == _SCALED)
    measures = ("paper_signed", "paper") if view == _LITERAL else JUDGED_MEASURES

    caption = _curves_caption(shown, measures[1], style)
    draw = partial(_draw, work, shown, _slide_note(shown, "sanity", caption))
    draw(check_charts.sanity_chart, shown.curves, "The sanity curves", measures, style)
    st.caption(caption)
    in_this_order = [curve for curve in sanity.curves if curve.order == shown.order]
    if len({curve.stage for curve in in_this_order}) > 1:
        draw(check_charts.stages_chart, in_this_order, "The stages side by side", measures, style)
    _download(work, "Download the curves", shown, "sanity")
    return style.highlighted


def _draw(
    work: Workspace,
    shown: Shown,
    note: str,
    chart: Callable[..., bytes],
    curves: list[Curve] | list[DeletionCurve],
    alt: str,
    *options: object,
) -> None:
    key = chart.__name__, shown.stage, shown.order, options
    picture = _remembered_picture(work, shown, key, lambda: chart(curves, *options))
    st.image(picture, width="stretch", alt=alt)
    _offer_picture(work, shown, chart.__name__, lambda: picture, note)


def _offer_picture(work: Workspace, shown: Shown, what: str, draw: Callable[[], bytes], note: str = "") -> None:
    """`draw` gives a PNG. The note goes under it, so that a slide says what it is of."""

    def make() -> bytes:
        return to_png(with_footer(from_png(draw()), note))

    name = checks_file.file_name(f"{what}_{shown.checks.network}_{shown.origin.lower()}", ".png")
    download_button(work, "Download as a picture", name, "image/png", make, key=f"picture_{what}")


def _show_decay(work: Workspace, shown: Shown, sanity: SanityResult) -> None:
    st.header("The maps as the layers are randomised", anchor=False)
    example, prefix = sanity.example, f"{shown.order}_{shown.stage}"
    maps = {method: example[f"{prefix}_{method}"] for method in SCORE_METHODS if f"{prefix}_{method}" in example}
    source = f"{shown.origin}: {'a generated clock' if shown.origin == 'Stored' else 'one drawing'}"
    key = FAIL_KEY if shown.of_a_scorer else CLASS_KEY
    draw = partial(
        decay_figure, example[f"input_{shown.stage}"], maps, shown.curves[0].layers, f"{source}. {shown.whose}", key
    )
    figure = _remembered_picture(work, shown, ("decay", prefix), lambda: to_png(draw()))
    st.image(figure, width="stretch", alt="Each method's map after each layer is randomised")
    _offer_picture(work, shown, "maps_by_layer", lambda: figure)


def _remembered_picture(work: Workspace, shown: Shown, key: tuple[object, ...], draw: Callable[[], bytes]) -> bytes:
    """A whole class sees the same stored pictures. Any other is its own tab's alone."""
    if shown.origin == "Stored":
        return _shared_picture(repr((shown.checks.network, key)), draw)
    return work.remember((shown.checks, *key), draw)


@st.cache_resource(show_spinner=False, max_entries=60)
def _shared_picture(key: str, _draw: Callable[[], bytes]) -> bytes:
    return _draw()


def _curves_caption(shown: Shown, measure: str, style: ChartStyle) -> str:
    sentences = ["Layers are randomised from left to right."]
    if measure not in JUDGED_MEASURES:
        sentences.append(
            "By this formula blank pixels tie, so even a sound method can stay near 1. No verdict uses it."
        )
    else:
        sentences.append("A sound method falls to its floor on both charts.")
    if style.between_floor_and_ceiling:
        sentences.append("Here every method's floor is at 0, and its ceiling at 1.")
    else:
        sentences.append(
            "A floor, a method's agreement with a random map, is dashed where it is not near 0. A smoothed method's "
            "ceiling, its agreement with itself, is dotted."
        )
    sentences.append("The edge detector ignores the network, so it stays at 1.")
    curves = [curve for curve in shown.curves if curve.measure == measure and curve.method != EDGE_DETECTOR]
    if undefined := [f"{sum(one.undefined)} of {title_of(one.method)}'s" for one in curves if any(one.undefined)]:
        sentences.append(f"A constant map has no correlation. Over all layers, {listed(undefined)} maps are left out.")
    return " ".join(sentences)


def _download(work: Workspace, label: str, shown: Shown, check: Check) -> None:
    """Its name and each of its rows say what it is of."""

    def make() -> bytes:
        header, *rows = getattr(shown.checks, check).rows()
        about = shown.checks.network, shown.checks.weights, shown.origin.lower(), shown.input_of(check)
        table = [[*header, "network", "weights", "results", "input"], *([*row, *about] for row in rows)]
        return csv_file(map(as_text, row) for row in table)

    name = checks_file.file_name(f"{check}_{shown.checks.network}_{shown.origin.lower()}", ".csv")
    download_button(work, label, name, "text/csv", make)
