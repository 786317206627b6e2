"""Pick the map that came from a scrambled network."""

import streamlit as st

from cdt_core.drawing.drawing import Pixels
from cdt_core.explain.catalogue import SKETCH_NETWORKS, SaliencySettings, title_of
from cdt_core.explain.curves import FINISHED, SanityResult
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import unwatched
from cdt_core.explain.verdicts import MAX_REMAINING, depends_on_weights
from cdt_core.figures import saliency_figures as figures
from cdt_core.review.lesson import Task
from cdt_core.review.samples import sample_named
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import shared_results
from cdt_core.ui.learn import steps

_ANSWERS = ["Map A", "Map B"]


def show(work: Workspace) -> None:
    task = work.sketchbook.lesson.task
    assert task.method
    result, trained, scrambled, label = shared_results.remember(task, lambda: _scramble(task))
    st.write(
        f'Our sketch network, which names doodles, takes this one for "{label}". One {title_of(task.method)} map is of '
        "that network. The other is of a copy whose weights are all random numbers, so that it knows nothing."
    )
    right = _ANSWERS[steps.coin(task)]
    titles = {answer: answer for answer in _ANSWERS}
    if work.sketchbook.lesson.prediction:
        titles = {answer: f"{answer}: {'scrambled' if answer == right else 'trained'}" for answer in _ANSWERS}
    tiles = {titles[answer]: scrambled if answer == right else trained for answer in _ANSWERS}
    note = f'{title_of(task.method)} on a synthetic drawing. Purple counted for "{label}", and green against.'
    steps.show(work, steps.Figure("scrambled", tiles, note, figures.CLASS_KEY))
    if prediction := steps.ask(work, "Which is of the scrambled network?", _ANSWERS):
        steps.mark(prediction == right, f"{right} is of the scrambled network.")
        steps.why(
            _what_was_left(result, task.method),
            "A map is meant to explain what a network has learnt, so it should be destroyed with the weights. One that "
            "survives tells little about the network, however convincing it looks. Two maps can trace the same drawing "
            "and still differ: the figure asks whether the same ink gets the same colour.",
            "Choose another method above, and compare. One drawing settles nothing, and a method can pass on one "
            "network and fail on another.",
        )
        if st.button("See this network checked on many drawings", icon=":material/science:"):
            work.sketchbook.choices |= {"checked": SKETCH_NETWORKS, "highlight": task.method}
            st.switch_page("pages/sanity.py")


def _scramble(task: Task) -> tuple[SanityResult, Pixels, Pixels, str]:
    """The check, its first and last maps over the drawing, and the class that they are of."""
    assert task.sample and task.method
    plan = CheckPlan((task.method,), (FINISHED,), saliency=SaliencySettings(seed=task.round))
    with st.spinner("Scrambling the network"), engine.turn() as networks:
        sketch = networks.classifier.stage(sample_named(task.sample).drawing)
        result = networks.sanity([sketch], plan, unwatched)
        label = networks.classifier.classify(sketch).label
    paper, by_layer = figures.large_stage(sketch, FINISHED), result.example[f"first_{FINISHED}_{task.method}"]
    trained, scrambled = (figures.overlay(paper, one, figures.scale_of(one)) for one in (by_layer[0], by_layer[-1]))
    return result, trained, scrambled, label


def _what_was_left(result: SanityResult, method: str) -> str:
    left = depends_on_weights([curve for curve in result.curves if curve.method == method])
    if left is None:
        return "One of these maps is empty, or is mostly its own noise, so the two cannot be compared."
    share = f"{max(left.value, 0):.0%} of the map's pattern is left, where 0% is as much as a random map would share"
    if left.value < MAX_REMAINING:
        return f"The map changes when the network is scrambled, as it should: {share}."
    return f"Too much of the map survives the scrambling: {share}."
