"""The five stages with their classes and saliency."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.explain.catalogue import DEFAULT_METHOD, METHODS, SaliencySettings, title_of
from cdt_core.figures import saliency_figures as figures
from cdt_core.figures.canvas import to_jpeg, to_png
from cdt_core.temporal.classes import CLASSES, FUSIONS, Classification, top_classes
from cdt_core.temporal.sketch import StagedSketch
from cdt_core.ui import engine, text
from cdt_core.ui.workspace import Workspace

_BASES = {
    "time": "The stages are at 20, 40, 60, 80 and 100% of the elapsed time, so a long pause gives two alike.",
    "ink_length": "These strokes have no times, so they are staged by ink length, not by time.",
    "scan": "A scan has no time, so only the finished stage is shown, by a separate network that uses no stroke "
    "features.",
}


@dataclass(frozen=True)
class OverlayChoice:
    method: str
    target: str
    opacity: float
    settings: SaliencySettings


def staged(work: Workspace, drawing: Drawing) -> StagedSketch:
    def compute() -> StagedSketch:
        with engine.turn() as networks:
            return networks.classifier.stage(drawing)

    return work.remember(("staged", drawing), compute)


def show_classification(work: Workspace, sketch: StagedSketch) -> Classification:
    def compute() -> dict[str, Classification]:
        with engine.turn() as networks:
            return networks.classifier.classify_by_each(sketch)

    by_fusion = work.remember(("classes", sketch), compute)
    fusion = "weighted"
    if sketch.basis != "scan":
        fusion = st.sidebar.selectbox("Fusion", list(FUSIONS), format_func=FUSIONS.__getitem__)
    found = by_fusion[fusion]
    how = "By the scan network" if sketch.basis == "scan" else f"Fused ({FUSIONS[fusion]})"
    text.large(f"{how}: {_top(found.probabilities, ', ')}")
    st.caption(_BASES[sketch.basis])
    if sketch.basis != "scan":
        with st.expander("Compare the five fusions"):
            rows = ([title, _top(by_fusion[name].probabilities, ", ")] for name, title in FUSIONS.items())
            text.table(["Fusion", "Top classes"], rows)
    return found


def choose_overlay(predicted: str) -> OverlayChoice:
    usual = SaliencySettings()
    with st.sidebar:
        method = st.selectbox("Saliency method", list(METHODS), list(METHODS).index(DEFAULT_METHOD), title_of)
        target = st.selectbox("Class to explain", CLASSES, CLASSES.index(predicted))
        opacity = st.slider("Opacity", 0.0, 1.0, 0.85, 0.05)
        with st.expander("Method settings"):
            settings = SaliencySettings(
                st.slider("Noise, as a share of the range", 0.0, 0.5, usual.noise, 0.05),
                st.slider("SmoothGrad samples", 5, 100, usual.samples, 5),
                st.slider("Integration steps", 10, 200, usual.steps, 10),
                st.slider("IG with SmoothGrad samples", 50, 800, usual.path_samples, 50),
                st.number_input("Seed", 0, 9999, usual.seed),
            )
    return OverlayChoice(method, target, opacity, settings)


def show_stages(work: Workspace, sketch: StagedSketch, found: Classification, choice: OverlayChoice) -> Floats:
    """Returns the chosen method's maps."""
    maps = _maps(work, sketch, (choice.method,), choice)[choice.method]
    shares = work.remember(("shares", sketch, choice.target, choice.settings), lambda: _shares(sketch, choice))
    scale = figures.scale_of(maps)
    for index, (column, percent) in enumerate(
        zip(st.columns(5 if len(maps) > 1 else 3), sketch.percents, strict=False)
    ):
        column.markdown(f"**{percent}%**")
        overlay = figures.overlay(figures.large_stage(sketch.traces, percent), maps[index], scale, choice.opacity)
        column.image(to_jpeg(overlay), width="stretch", alt=f"Saliency at {percent}%")
        column.image(figures.as_paper(sketch.images[index]), "28 px input", width=112, output_format="PNG")
        column.markdown(_top(found.by_stage[index], "  \n"))
        if sketch.basis != "scan":
            column.caption(f"Stroke features carry {shares[index]:.0%} of the attribution.")
    st.image(figures.legend(scale), width=420, alt="Colour scale")
    method = METHODS[choice.method]
    st.markdown(f'**{method.title}**, on the logit of "{choice.target}". {method.description}')
    st.latex(method.formula)
    st.caption(
        "S is the logit and x the image. The scale is shared by the stages, but not between methods. Integrated "
        "Gradients starts from blank paper (x' = 0), so it cannot highlight what was never drawn, such as a missing "
        "hand. The 19 stroke features' share is by Integrated Gradients over pixels and features together."
    )
    _download("Download this overlay", sketch, {choice.method: maps}, choice)
    return maps


def show_all_methods(work: Workspace, sketch: StagedSketch, choice: OverlayChoice) -> None:
    if not st.toggle("Show all eight methods side by side"):
        return
    maps = _maps(work, sketch, tuple(METHODS), choice)
    percent = st.segmented_control("Stage", sketch.percents, default=100, required=True, format_func="{}%".format)
    paper, index = figures.large_stage(sketch.traces, percent), sketch.percents.index(percent)
    for column, (name, method) in zip([*st.columns(4), *st.columns(4)], METHODS.items(), strict=True):
        scale = figures.scale_of(maps[name][index])
        column.markdown(f"**{method.title}**")
        column.image(
            to_jpeg(figures.overlay(paper, maps[name][index], scale, choice.opacity)), width="stretch", alt=method.title
        )
        column.caption(f"Scale ±{scale:.2g}. {method.description}")
    _download("Download all eight", sketch, maps, choice)


def _top(probabilities: dict[str, float], separator: str) -> str:
    return separator.join(f"{name} {probability:.0%}" for name, probability in top_classes(probabilities, 3))


def _maps(work: Workspace, sketch: StagedSketch, methods: tuple[str, ...], choice: OverlayChoice) -> dict[str, Floats]:
    def compute() -> dict[str, Floats]:
        with st.spinner("Computing saliency"), engine.turn() as networks:
            return networks.stage_maps(sketch, methods, choice.target, choice.settings)

    return work.remember(("maps", sketch, methods, choice.target, choice.settings), compute)


def _shares(sketch: StagedSketch, choice: OverlayChoice) -> list[float]:
    with engine.turn() as networks:
        return networks.feature_shares(sketch, choice.target, choice.settings)


def _download(label: str, sketch: StagedSketch, maps: dict[str, Floats], choice: OverlayChoice) -> None:
    figure = partial(figures.stages_figure, sketch.traces, sketch.percents, maps, choice.target, choice.opacity)
    st.download_button(
        label, lambda: to_png(figure()), "saliency.png", "image/png", on_click="ignore", icon=":material/download:"
    )
