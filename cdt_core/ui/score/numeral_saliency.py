"""Why a numeral was read as it was."""

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.elements import Face, Numeral
from cdt_core.figures import saliency_figures
from cdt_core.ui import engine
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.phrases import where_in_words


def show_numeral_saliency(work: Workspace, case: Case) -> None:
    numerals = {numeral.id: numeral for numeral in case.reading.clockwise()}
    chosen = st.selectbox(
        "Show why a numeral was read as it was",
        list(numerals),
        None,
        lambda id: _name(numerals[id], case.reading.face),
        key=work.key("why_numeral"),
        placeholder="Choose a numeral",
        width=360,
    )
    if chosen is None:
        return
    with engine.turn() as networks:
        crop, saliency = networks.numeral_saliency(case, numerals[chosen])
    paper = saliency_figures.as_paper(crop)
    st.image(
        [paper, saliency_figures.overlay(paper, saliency, saliency_figures.scale_of(saliency))],
        ["What the network saw", "Red is for this value, blue against"],
    )
    odds = ", ".join(f"{one.value or 'illegible'} {one.probability:.0%}" for one in numerals[chosen].alternatives)
    st.caption(
        f"Integrated Gradients from a blank baseline, on the value's logit. By shape alone: {odds or 'set by hand'}."
    )


def _name(numeral: Numeral, face: Face) -> str:
    return f"The {numeral.label} {where_in_words(face.hour_of(numeral.centre), face.has_in_the_middle(numeral.centre))}"
