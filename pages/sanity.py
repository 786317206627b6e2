"""Sanity checks: does each saliency method notice when the network's weights are destroyed?"""

import streamlit as st

from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.explain.catalogue import METHODS, ORDERS, title_of
from cdt_core.explain.curves import layer_labels, stored_result
from cdt_core.figures.canvas import to_png
from cdt_core.figures.saliency_figures import decay_figure
from cdt_core.resources import weights_hash
from cdt_core.ui import engine, shell, text
from cdt_core.ui.sanity import lessons
from cdt_core.ui.sanity.charts import curves_chart
from cdt_core.ui.sanity.live import live_check
from cdt_core.wording.phrases import counted

_FORMS = {"Corrected for ties": ("signed", "ink_magnitude"), "The paper's literal Eq. 1": ("paper_signed", "paper")}
_SPREADS = {"None": None, "Over sketches": "spread", "Over seeds": "seed_spread"}

with shell.page("sanity") as work:
    st.write(
        "The network's layers are randomised one after another. A map that explains the network should then stop "
        "resembling the original, on **both** charts. Passing is necessary, not sufficient: noise would pass too."
    )
    with st.sidebar:
        st.divider()
        stage = st.select_slider("Stage", STAGE_PERCENTS, 100, "{}%".format)
        order = st.radio("Order", list(ORDERS), format_func=ORDERS.__getitem__)
        measures = _FORMS[st.radio("Correlation", list(_FORMS))]
        spread = _SPREADS[st.radio("Spread (one deviation)", list(_SPREADS), 1)]

    stored = work.remember("stored sanity", lambda: stored_result(engine.models_folder()))
    result = stored
    with st.container():
        live = live_check(work, stage, order)
        if (
            live
            and st.segmented_control(
                "Results", ["Live", "Stored"], default="Live", required=True, key=f"results_{id(live)}"
            )
            == "Live"
        ):
            result, stage, order = live, live.curves[0].stage, live.curves[0].order
        if result.settings["weights"] != weights_hash("sketch", engine.models_folder()):
            text.notice("These stored results are for other weights than those in use. Run the check live.", "warning")

    curves = [curve for curve in result.curves if curve.order == order]
    st.plotly_chart(curves_chart(curves, [(stage, measure) for measure in measures], spread, across=2))
    shown = [curve for curve in curves if curve.stage == stage and curve.measure == measures[1]]
    undefined = ", ".join(f"{title_of(curve.method)} {sum(curve.undefined)}" for curve in shown if any(curve.undefined))
    st.caption(
        f"{'Stored' if result is stored else 'Live'}: {counted(shown[0].sketches, 'sketch', 'sketches')}, "
        f"{counted(result.settings['seeds'], 'seed')}, weights "
        f"{result.settings['weights']}, with each sketch's target class held fixed. Dotted lines are ceilings: a "
        "smoothed method's "
        "agreement with itself under another noise seed. The edge detector ignores the network, so it stays at 1. "
        f"Constant maps have no correlation, and are left out and counted: {undefined or 'none'}."
    )
    st.download_button(
        "Download the curves", result.to_csv, "sanity.csv", "text/csv", on_click="ignore", icon=":material/download:"
    )
    if result is stored and st.toggle("Show all five stages"):
        st.plotly_chart(
            curves_chart(curves, [(one, measure) for one in STAGE_PERCENTS for measure in measures], spread, across=2)
        )

    st.header("The maps as the layers are randomised", anchor=False)
    maps = {method: result.example[f"{order}_{stage}_{method}"] for method in METHODS}
    figure = work.remember(
        ("decay", result, order, stage),
        lambda: to_png(decay_figure(result.example[f"input_{stage}"], maps, layer_labels(order))),
    )
    st.image(figure, "A generated clock" if result is stored else "The first sketch checked", width="stretch")

    lessons.tie_trap()
    lessons.beside_the_paper(stored)
