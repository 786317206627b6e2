"""The lessons under the sanity curves."""

import streamlit as st

from cdt_core.explain.catalogue import MEASURES, title_of
from cdt_core.explain.correlation import unrelated_maps
from cdt_core.explain.curves import SanityResult
from cdt_core.ui.frame import text

# Mayne et al., section 4.2: the finished stage, with every layer randomised.
_PAPER = {"guided_backprop": "0.562", "ig_smoothgrad": "0.0096", "gradcam": "0.220", "gradient": "0.021"}


@st.fragment
def tie_trap() -> None:
    st.header("A trap: blank paper ties", anchor=False)
    st.write(
        "Most of a sketch is blank, and a map that is multiplied by the input is zero there. Here are two "
        "**unrelated** random maps that share only their blank pixels. Their true correlation is 0."
    )
    ink = st.slider("Share of pixels with ink", 5, 100, 20, 5, "%d%%", width=400)
    for column, (measure, value) in zip(st.columns(4), unrelated_maps(ink / 100).items(), strict=True):
        column.metric(MEASURES[measure], f"{round(value, 2) + 0:.2f}")
    st.write(
        "The signed measure has a blind spot of its own: keep every magnitude and flip signs at random, and it "
        "gives 0, though the picture looks the same. That is why a method must fall on both charts."
    )


def beside_the_paper(stored: SanityResult) -> None:
    st.header("Beside the paper", anchor=False)
    last = {(c.method, c.measure): c.correlation[-1] for c in stored.curves if (c.stage, c.order) == (100, "first")}
    rows = (
        [
            title_of(method),
            printed,
            *(
                "none stored" if (value := last.get((method, measure))) is None else f"{value:.3f}"
                for measure in MEASURES
            ),
        ]
        for method, printed in _PAPER.items()
    )
    text.table(["All layers randomised, at 100%", "Mayne et al.", *MEASURES.values()], rows)
    st.caption(
        "The figures differ because the networks, their training data and the sketches differ, and because the "
        "paper does not say how it ranks ties, draws new weights or sets its noise. Nothing here was tuned towards "
        "its curves."
    )
