"""What the question "Why a clock?" is asked of, and the work behind it, which is done once."""

from dataclasses import dataclass

import streamlit as st

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.catalogue import DEFAULT_METHOD, METHODS, SaliencySettings, title_of
from cdt_core.review.workspace import Workspace
from cdt_core.sketch.classes import CLASSES, FUSIONS, Classification
from cdt_core.sketch.staged import StagedSketch
from cdt_core.ui import engine
from cdt_core.ui.frame.current_sketch import Current
from cdt_core.ui.frame.widgets import one_of, remembered
from cdt_core.wording.opinions import WHAT_SALIENCY_IS

_PREDICTED = "the predicted one"


@dataclass(frozen=True)
class View:
    work: Workspace
    current: Current
    sketch: StagedSketch
    fusion: str
    method: str
    target: str
    opacity: float
    shared_scale: bool
    settings: SaliencySettings

    def classes(self, sketch: StagedSketch | None = None) -> Classification:
        return classifications(self.current, sketch or self.sketch)[self.fusion]

    def maps(self, sketch: StagedSketch | None = None) -> Floats:
        return self.maps_by(self.method, sketch=sketch)[self.method]

    def maps_by(self, *methods: str, sketch: StagedSketch | None = None) -> dict[str, Floats]:
        arguments = sketch or self.sketch, methods, self.target, self.settings, self.fusion

        def compute() -> dict[str, Floats]:
            with st.spinner("Computing saliency"), engine.turn() as networks:
                return networks.stage_maps(*arguments)

        return self.current.remember(("maps", *arguments), compute)


def classifications(current: Current, sketch: StagedSketch) -> dict[str, Classification]:
    """By fusion."""

    def compute() -> dict[str, Classification]:
        with engine.turn() as networks:
            return networks.classifier.classify_by_each(sketch)

    return current.remember(("classes", sketch), compute)


def choose_view(work: Workspace, current: Current) -> View:
    """Draws its controls into the row that is open."""

    def stage() -> StagedSketch:
        with engine.turn() as networks:
            return networks.classifier.stage(current.drawing)

    sketch = current.remember(("staged", current.drawing), stage)
    method = st.selectbox(
        "Saliency method",
        help=WHAT_SALIENCY_IS,
        format_func=title_of,
        **one_of(METHODS, remembered(work, "method", DEFAULT_METHOD)),
    )
    target = st.selectbox("Class to explain", **one_of([_PREDICTED, *CLASSES], remembered(work, "target", _PREDICTED)))
    fusion = st.selectbox(
        "Fusion",
        help="How the five stages' networks are joined into one answer.",
        format_func=FUSIONS.__getitem__,
        disabled=sketch.basis == "scan",
        **one_of(FUSIONS, remembered(work, "fusion", "weighted")),
    )
    if target == _PREDICTED:
        target = classifications(current, sketch)[fusion].label
    opacity, settings = choose_settings(work)
    shared_scale = st.sidebar.toggle("One scale for all stages", **remembered(work, "shared_scale", False))
    return View(work, current, sketch, fusion, method, target, opacity, shared_scale, settings)


def choose_settings(work: Workspace) -> tuple[float, SaliencySettings]:
    """In the sidebar, for either question: the overlay's opacity, and the methods' own settings."""
    usual = SaliencySettings()
    with st.sidebar:
        opacity = st.slider("Opacity", 0.0, 1.0, step=0.05, **remembered(work, "opacity", 0.85))
        with st.expander("Method settings"):
            settings = SaliencySettings(
                st.slider(
                    "Noise, as a share of the range", 0.0, 0.5, step=0.05, **remembered(work, "noise", usual.noise)
                ),
                st.slider("SmoothGrad samples", 5, 100, step=5, **remembered(work, "samples", usual.samples)),
                st.slider("Integration steps", 10, 200, step=10, **remembered(work, "steps", usual.steps)),
                st.slider(
                    "IG with SmoothGrad samples", 50, 800, step=50, **remembered(work, "path", usual.path_samples)
                ),
                st.number_input("Seed", 0, 9999, **remembered(work, "seed", usual.seed)),
            )
    return opacity, settings
