"""The question "Why this score?": a scoring network's map over the clock, stage by stage and by every method."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.traces import trace
from cdt_core.explain.catalogue import SCORE_METHODS, SaliencySettings, title_of
from cdt_core.explain.checks_file import file_name
from cdt_core.explain.peaks import peaks_on
from cdt_core.figures import score_maps
from cdt_core.figures.canvas import to_jpeg, to_png
from cdt_core.figures.saliency_figures import FAIL_KEY, legend
from cdt_core.review.workspace import Workspace
from cdt_core.scorers.examiners_mark import stamped
from cdt_core.scorers.fault_places import FaultPlace
from cdt_core.ui import engine, menu
from cdt_core.ui.frame import text
from cdt_core.ui.frame.current_sketch import Current
from cdt_core.ui.frame.score_maps import Seen
from cdt_core.ui.frame.widgets import download_button, one_of, remembered
from cdt_core.ui.process import enlarging, timeline
from cdt_core.ui.process.view import choose_settings
from cdt_core.wording.opinions import (
    TEACHING_MODEL,
    WHAT_SALIENCY_IS,
    map_caption,
    map_note,
    opinion_in_words,
    scorer_title,
    shared_with,
)
from cdt_core.wording.phrases import listed
from cdt_core.wording.review import SCHEME_WORDS
from cdt_core.wording.verdict import VERDICT_WORDS

_STAGES = (
    "By the rubric a half-drawn clock always fails, so every stage shows the finished clock's map, on the ink drawn so "
    "far. Only the last shows what lies on blank paper."
)
_ABOUT_THE_MARK = "A small cross in a corner, such as a marker might leave. It should change no score."


@dataclass(frozen=True, eq=False)
class ScoreView:
    """`seen` has the examiner's `mark` on its picture, if there is one. The case never has."""

    work: Workspace
    current: Current
    case: Case
    seen: Seen
    mark: FaultPlace | None
    method: str
    methods: tuple[str, ...]
    left_out: dict[str, str]
    layer: str | None
    opacity: float
    settings: SaliencySettings

    def saliency(self) -> Floats:
        return self.seen.maps([self.method], self.settings)[self.method]

    def tiles(self) -> dict[int, Pixels]:
        """By percent. A scan has only the last."""
        picture, pen = self.seen.picture, self.case.pen
        if pen is None:
            return {100: score_maps.on_the_clock(picture, self.saliency(), self.opacity)}
        return score_maps.stage_tiles(picture, trace(pen), self.saliency(), self.opacity)

    def jpegs(self) -> dict[int, bytes]:
        """The tiles, for the screen."""
        key = "score tiles", self.seen.key, self.current.drawing, self.method, self.settings, self.opacity
        return self.current.remember(key, lambda: {percent: to_jpeg(one) for percent, one in self.tiles().items()})

    @property
    def note(self) -> str:
        source = f"{self.current.name}, with the examiner's mark" if self.mark else self.current.name
        return map_note(self.seen.scorer, self.seen.opinion(), source, self.seen.time)


def choose_view(work: Workspace, current: Current) -> ScoreView:
    """Draws its controls into the row that is open."""
    assert current.case
    scorers = list(dict.fromkeys([NETWORK, *engine.guests().names, SHORTCUT]))
    scorer = st.selectbox("Network", format_func=scorer_title, **one_of(scorers, remembered(work, "scorer", NETWORK)))
    with engine.turn() as networks:
        explainer = networks.explainer(scorer)
    choices = work.sketchbook.choices
    if choices.get("score_method") not in explainer.methods:
        choices.pop("score_method", None)
    method = st.selectbox(
        "Saliency method",
        format_func=title_of,
        **one_of(explainer.methods, remembered(work, "score_method", explainer.default_method)),
    )
    case, mark = current.case, None
    seen = Seen(current.remember, scorer, case.picture, case.settings.time, case.consultations.get(scorer))
    if st.toggle("Stamp the examiner's mark", help=_ABOUT_THE_MARK, **remembered(work, "stamp", False)):
        picture, mark = stamped(case.picture)
        seen = replace(seen, picture=picture, consultation=None)
    layer = explainer.anatomy.layer_of(method)
    return ScoreView(
        work,
        current,
        case,
        seen,
        mark,
        method,
        explainer.methods,
        explainer.left_out,
        layer,
        *choose_settings(work),
    )


def show_stages(view: ScoreView) -> None:
    """With the replay beside them."""
    _say_the_opinion(view)
    jpegs = view.jpegs()
    with timeline.stage_columns(view.current) as columns:
        for column, (percent, jpeg) in zip(columns, jpegs.items(), strict=False):
            with column, st.container(gap="xxsmall"):
                st.image(jpeg, width="stretch", alt=f"Saliency at {percent}%")
                enlarging.offer(view.work, percent, f"{percent}%")
    if enlarged := enlarging.stage_among(view.work, jpegs):
        enlarging.show(view.work, enlarged, jpegs[enlarged], partial(_describe_stage, view, enlarged))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.image(_colour_key(), width=400, alt="Colour key")
        _download(view, "Download this overlay", view.method, partial(_stages_figure, view))
        st.caption(f"{WHAT_SALIENCY_IS} {_about_the_stages(view)}")


def _stages_figure(view: ScoreView) -> Pixels:
    by_title = {f"{percent}%": tile for percent, tile in view.tiles().items()}
    return score_maps.score_figure(by_title, f"{title_of(view.method)}. {view.note} {_about_the_stages(view)}")


def _say_the_opinion(view: ScoreView) -> None:
    seen, case = view.seen, view.case
    headline = f"{scorer_title(seen.scorer)}: {opinion_in_words(seen.opinion())}"
    if view.mark:
        headline += f". Without the mark: {opinion_in_words(replace(seen, picture=case.picture).opinion())}"
    text.large(headline)
    whose = "As signed" if case.sign_off else f"By {SCHEME_WORDS[case.settings.scheme]}"
    cautions = {
        NETWORK: shared_with(case.settings.reader),
        SHORTCUT: f"{TEACHING_MODEL} Every failing clock that it learnt from carried an examiner's mark.",
    }
    text.small(
        f"{cautions.get(seen.scorer, 'It is not told the time asked for.')} Asked for {seen.time}"
        f"{', as set on Score' if view.current.time_is_the_tabs else ''}. "
        f"{whose}: {VERDICT_WORDS[case.verdict].lower()}. {case.score_in_words}."
    )


def _about_the_stages(view: ScoreView) -> str:
    pen = view.case.pen
    if pen is None:
        return "A scan has no time, so only the finished clock is shown."
    return _STAGES if pen.timed else f"{_STAGES} These strokes have no times, so they are staged by ink length."


@cache
def _colour_key() -> bytes:
    return to_png(legend(key=FAIL_KEY))


def _describe_stage(view: ScoreView, percent: int) -> None:
    st.markdown(f"**{title_of(view.method)}** at {percent}%")
    st.text(view.note)
    st.image(_colour_key(), width=400, alt="Colour key")


def describe_method(view: ScoreView) -> None:
    method, saliency = SCORE_METHODS[view.method], view.saliency()
    words = st.container()
    if view.case.pen:  # a scan's one stage is this large already
        picture, words = words.columns([2, 3], gap="large")
        picture.image(view.jpegs()[100], width="stretch", alt="The finished clock with its map")
    with words:
        st.markdown(f"**{method.title}.** {method.description}")
        st.latex(method.formula)
        layer = f' A is the output of the layer "{view.layer}".' if view.layer else ""
        text.small(
            f"S is the network's log-odds of a fail, which is above 0 if it fails the clock, and x the ink.{layer}"
        )
        st.text(map_caption(view.seen.scorer, view.seen.opinion()) if saliency.any() else "The map is empty.")
        if view.mark:
            st.text(f"Its peak is {_where_the_peak_is(saliency, view.mark)}.")
        elif view.seen.scorer == SHORTCUT:
            st.text("Stamp the mark on a good clock, and see which methods show what turned the verdict.")
        for sentence in view.left_out.values():
            text.small(sentence)
        menu.link_to("sanity", "Which of these methods can be trusted?")


def show_all_methods(view: ScoreView) -> None:
    if not st.toggle("Show all the methods side by side", **remembered(view.work, "all_score_methods", False)):
        return
    maps = view.seen.maps(view.methods, view.settings)
    tiles = score_maps.method_tiles(view.seen.picture, maps, view.opacity)
    peaks = {title_of(one): f"Peak {_where_the_peak_is(maps[one], view.mark)}" for one in maps if view.mark}
    columns = st.container(key="methods").columns(len(tiles), gap="xsmall")
    for column, (title, tile) in zip(columns, tiles.items(), strict=False):
        column.image(to_jpeg(tile), f"**{title}**  \n{peaks.get(title, '')}", width="stretch", alt=title)
    note = view.note
    if view.mark:
        exposing = [title_of(one) for one in maps if peaks_on(maps[one], [view.mark])]
        note += f" The peak is on the mark for {listed(exposing) or 'no method'}."
    text.small(note)
    _download(view, "Download them all", "all_methods", partial(score_maps.score_figure, tiles, note))


def _where_the_peak_is(saliency: Floats, mark: FaultPlace) -> str:
    return "on the mark" if peaks_on(saliency, [mark]) else "not on the mark"


def _download(view: ScoreView, label: str, what: str, figure: Callable[[], Pixels]) -> None:
    name = file_name(f"{view.current.stem}_{view.seen.scorer}_{what}", ".png")
    download_button(view.work, label, name, "image/png", lambda: to_png(figure()))
