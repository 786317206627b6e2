"""Switching strokes off, to hold a map's prediction against what happens. web/switches.js is its other half."""

import streamlit as st

from cdt_core.explain.catalogue import METHODS
from cdt_core.explain.strokes import predicted_change, share_erased
from cdt_core.figures import saliency_figures as figures
from cdt_core.figures.canvas import to_jpeg
from cdt_core.review.workspace import Workspace
from cdt_core.sketch.staged import StagedSketch
from cdt_core.ui.frame import text
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.transport import Message
from cdt_core.ui.process.stages import top
from cdt_core.ui.process.timeline import browser_strokes, part_names
from cdt_core.ui.process.view import View


def take(work: Workspace, message: Message) -> None:
    state = work.sketchbook
    if message["to"] == state.erased_id:
        state.erased = frozenset(message["strokes"])


def show_switches(view: View) -> None:
    state, whole, parts = view.work.sketchbook, view.sketch, part_names(view.current)
    state.erase_from(view.current.drawing)
    switches, picture, outcome = st.columns([3, 3, 4], gap="medium")
    with switches:
        data = {"id": state.erased_id, "strokes": browser_strokes(whole, parts), "off": sorted(state.erased)}
        component("switches")(key=f"switches_{state.erased_id}", data=data)
    rest = whole
    if state.erased:
        rest = view.work.remember(("without", whole, state.erased), lambda: whole.without(state.erased))
    finished = view.maps(rest)[-1]
    overlay = figures.overlay(figures.large_stage(rest, 100), finished, figures.scale_of(finished), view.opacity)
    picture.image(to_jpeg(overlay), "The map of what is left, at 100%", width="stretch", alt="The map of what is left")
    with outcome:
        if state.erased:
            _show_outcome(view, rest)
        else:
            st.write("Click a stroke, or a part, to erase it. Does the class fall as far as the map predicted?")
            st.write(
                "On the sample *Circle with the word “clock”*, see whether the network reads, or leans on the face."
            )
        st.caption(
            "Only the ink is erased. The frame and the stroke features stay, as the map assumes. A map is "
            "measured on the whole sketch, so the more is erased, the less it can foresee."
        )


def _show_outcome(view: View, rest: StagedSketch) -> None:
    whole, target, maps = view.sketch, view.target, view.maps()
    before, after = view.classes(), view.classes(rest)
    text.large(f"{target}: from {before.probabilities[target]:.0%} to {after.probabilities[target]:.0%}")
    share, predicted = share_erased(whole, rest, maps), predicted_change(whole, rest, maps, view.method)
    rows = {
        "The network now says": top(after.probabilities),
        "Share of the ink erased, by length": f"{rest.share_erased:.0%}",
        "Share of the map's purple on that ink": "the map has none" if share is None else f"{share:.0%}",
        "Change of the logit, as the map predicted": (
            f"{METHODS[view.method].title} does not predict one" if predicted is None else f"{predicted:+.1f}"
        ),
        "Change of the logit, in fact": f"{after.logits[target] - before.logits[target]:+.1f}",
    }
    text.table([], rows.items())
