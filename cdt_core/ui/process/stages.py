"""The five stages with their classes and saliency, the eight methods side by side, and the stroke features."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import streamlit as st

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.features import FEATURE_NAMES
from cdt_core.explain.catalogue import CAM_METHODS, METHODS
from cdt_core.explain.checks_file import file_name
from cdt_core.figures import saliency_figures as figures
from cdt_core.figures.canvas import to_jpeg, to_png
from cdt_core.sketch.classes import FUSIONS, top_classes
from cdt_core.ui import engine
from cdt_core.ui.frame import text
from cdt_core.ui.frame.widgets import download_button, remembered
from cdt_core.ui.process import enlarging
from cdt_core.ui.process.timeline import stage_columns
from cdt_core.ui.process.view import View, classifications

BASES = {
    "time": "The stages are at shares of the elapsed time, so a long pause gives pictures that are alike. Each "
    "stage has a network of its own, and so an answer of its own.",
    "ink_length": "These strokes have no times, so they are staged by ink length, not by time.",
    "scan": "A scan has no time, so only the finished stage is shown, by a separate network.",
}
_SMALL_PX = 448
_LARGE_PX = 672
_METHODS_ACROSS = 5


def show_stages(view: View) -> None:
    sketch, found, maps = view.sketch, view.classes(), view.maps()
    how = "By the scan network" if sketch.basis == "scan" else f"Fused ({FUSIONS[view.fusion]})"
    text.large(f"{how}: {top(found.probabilities)}")
    scales = figures.scales_of(maps, view.shared_scale)

    def overlay(index: int, side_px: int) -> bytes:
        paper = figures.large_stage(sketch, sketch.percents[index], side_px)
        return to_jpeg(figures.overlay(paper, maps[index], scales[index], view.opacity))

    tiles = view.current.remember(
        ("stage tiles", sketch, view.fusion, view.method, view.target, view.opacity, view.shared_scale, view.settings),
        lambda: [overlay(index, _SMALL_PX) for index in range(len(maps))],
    )
    with stage_columns(view.current) as columns:
        for index, (column, percent) in enumerate(zip(columns, sketch.percents, strict=False)):
            with column, st.container(gap="xxsmall"):
                st.image(tiles[index], width="stretch", alt=f"Saliency at {percent}%")
                enlarging.offer(view.work, percent, f"{percent}%: {top(found.by_stage[index], count=1)}")
                st.caption(f"Full colour is ±{scales[index]:.2g}" if maps[index].any() else _why_empty(view, index))
    if enlarged := enlarging.stage_among(view.work, sketch.percents):
        at = sketch.percents.index(enlarged)
        enlarging.show(view.work, enlarged, overlay(at, _LARGE_PX), partial(_describe_stage, view, at, scales[at]))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.image(_colour_key(), width=400, alt="Colour key")
        shown = {view.method: maps}
        _download(
            view,
            "Download this overlay",
            view.method,
            lambda: figures.stages_figure(
                sketch, shown, view.target, view.current.name, view.opacity, view.shared_scale
            ),
        )
        st.caption(BASES[sketch.basis])


@cache
def _colour_key() -> bytes:
    """Drawn once, since OpenCV loads its font afresh in each thread, and so on each run of the page."""
    return to_png(figures.legend())


def _why_empty(view: View, index: int) -> str:
    if view.fusion == "none" and index < len(view.sketch.images) - 1:
        return "This fusion ignores the stage"
    return "The map is empty"


def _describe_stage(view: View, index: int, scale: float) -> None:
    st.markdown(f'**{METHODS[view.method].title}** at {view.sketch.percents[index]}%, for "{view.target}"')
    st.write(f"This stage's own network says: {top(view.classes().by_stage[index])}.")
    st.image(figures.as_paper(view.sketch.images[index]), "Its 28 px input", output_format="PNG", alt="Its input")
    st.image(figures.legend(scale), width=400, alt="Colour key")


def describe_method(view: View) -> None:
    method = METHODS[view.method]
    whose = "the scan network's" if view.sketch.basis == "scan" else "the fused"
    st.markdown(f'**{method.title}**, on {whose} logit of "{view.target}". {method.description}')
    st.latex(method.formula)
    caption = "S is the logit, which is the network's raw vote for that class, and x the image."
    if method.times_input and not method.smoothed:
        caption += " The map is zero on blank paper, so it cannot mark what was never drawn, such as a missing hand."
    if view.sketch.basis != "scan" and view.fusion == "weighted" and not view.shared_scale:
        caption += " Fixed weights make the early stages' maps weaker: to see that, give all stages one scale."
    if view.sketch.basis != "scan" and view.fusion == "early" and view.method in CAM_METHODS:
        caption += " Early fusion has one network, so its five stages share one Grad-CAM."
    st.caption(caption)


def show_all_methods(view: View) -> None:
    sketch = view.sketch
    if not st.toggle("Show all eight methods side by side", **remembered(view.work, "all_methods", False)):
        return
    percent = st.segmented_control("Stage", sketch.percents, default=100, required=True, format_func="{}%".format)
    tiles = figures.method_tiles(sketch, view.maps_by(*METHODS), percent, view.opacity)
    columns = [*st.columns(_METHODS_ACROSS, gap="xsmall"), *st.columns(_METHODS_ACROSS, gap="xsmall")]
    for column, (title, tile) in zip(columns, tiles.items(), strict=False):
        column.image(to_jpeg(tile), f"**{title}**", width="stretch", alt=title)
    note = f'{view.current.name}. The logit of "{view.target}" at {percent}%. Each map is on its own scale.'
    with columns[-1]:
        text.small(note)
        _download(view, "Download all eight", "all_methods", lambda: figures.tiles_figure(tiles, _METHODS_ACROSS, note))


def compare_fusions(view: View) -> None:
    with st.expander("Compare the five fusions"):
        by_fusion = classifications(view.current, view.sketch)
        text.table(
            ["Fusion", "Top classes"], ([title, top(by_fusion[name].probabilities)] for name, title in FUSIONS.items())
        )


def show_features(view: View) -> None:
    if not st.toggle("Show the 19 stroke features", **remembered(view.work, "features", False)):
        return
    arguments = view.sketch, view.target, view.settings, view.fusion

    def compute() -> tuple[Floats, Floats]:
        with engine.turn() as networks:
            return networks.feature_attributions(*arguments)

    of_images, of_features = view.current.remember(("features", *arguments), compute)
    names, third = FEATURE_NAMES, "Its duration is a share of the elapsed time."
    if view.sketch.basis != "time":
        names = tuple(name.replace("duration", "share of the ink") for name in names)
        third = "These strokes have no times, so each one's share of the ink stands where its duration would."
    rows = [
        [name.capitalize(), *(f"{value:.3g}" for value in values), f"{attribution:+.3f}"]
        for name, values, attribution in zip(names, view.sketch.features.T, of_features.sum(axis=0), strict=True)
    ]
    text.table(["Feature", *(f"{percent}%" for percent in view.sketch.percents), "Attribution"], rows)
    share = np.abs(of_features).sum() / (np.abs(of_features).sum() + np.abs(of_images).sum() or 1)
    st.caption(
        f"A stroke's length, and the distance between its ends, are shares of the sketch's size. {third} The features "
        f"carry {share:.0%} of the attribution, by Integrated Gradients over pixels and features together."
    )


def top(probabilities: dict[str, float], count: int = 3) -> str:
    return ", ".join(f"{name} {probability:.0%}" for name, probability in top_classes(probabilities, count))


def _download(view: View, label: str, what: str, figure: Callable[[], Pixels]) -> None:
    name = file_name(f"{view.current.stem}_{view.target}_{what}", ".png")
    download_button(view.work, label, name, "image/png", lambda: to_png(figure()))
