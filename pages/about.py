"""About the models: what they do, how well, and what has not been validated."""

import streamlit as st

from cdt_core.resources import MODEL_NAMES, SHIPPED_MODELS, weights_hash, weights_path
from cdt_core.sketch.classes import CLASSES
from cdt_core.ui import engine, shell
from cdt_core.ui.about import diagrams
from cdt_core.ui.frame import text
from cdt_core.version import VERSION
from cdt_core.wording.phrases import listed

_CARDS = {
    "The clock reader": "reader",
    "The score network": "network",
    "The network that cheats": "shortcut",
    "The paper's digit network": "digits",
    "The sketch networks": "sketch",
}

with shell.page("about"):
    st.header("What has not been validated", anchor=False)
    st.markdown(
        "- **There has been no clinical study.** Measure agreement on your own scans, on the Cohort page, before "
        "relying on it.\n"
        "- **No real full-page scan or phone photo was tested.** The paper clocks are small copies of published "
        "figures, and pages, faxes and photos were simulated from pen recordings.\n"
        "- **Many failing test clocks are good ones, edited.**\n"
        "- **The real test clocks are model-labelled**, not rated by clinicians, and were used in development."
    )
    st.header("How a clock is read", anchor=False)
    st.graphviz_chart(diagrams.READER, width="stretch")
    st.caption("Blue boxes are trained networks. The rest is plain code.")
    st.header("How a sketch is classed", anchor=False)
    st.write(f"The sketch networks know {len(CLASSES)} classes: {listed(CLASSES)}.")
    for column, (title, diagram) in zip(
        [*st.columns(2), *st.columns(2)], diagrams.FUSION_DIAGRAMS.items(), strict=True
    ):
        column.markdown(f"**{title}**")
        column.graphviz_chart(diagram)
    st.caption("Each CNN takes a stage's 28 px image and 19 stroke features. With no fusion, the last one decides.")
    st.header("Weights in use", anchor=False)
    own = {name: weights_path(name, engine.models_folder()) != weights_path(name) for name in MODEL_NAMES}
    rows = (
        [f"{name}.safetensors", weights_hash(name, engine.models_folder()), "your own" if own[name] else "shipped"]
        for name in MODEL_NAMES
    )
    text.table([f"File, with software {VERSION}", "SHA-256 begins", "Origin"], rows)
    if any(own.values()):
        text.notice("The figures below are for the shipped weights, not for your own.", "warning")
    for tab, card in zip(st.tabs(list(_CARDS)), _CARDS.values(), strict=True):
        tab.markdown((SHIPPED_MODELS / f"{card}.md").read_text(encoding="utf-8").split("\n", 1)[1])
