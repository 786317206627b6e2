"""Under the verdict: what the networks that score directly say, and the switch that shows why."""

from html import escape

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.opinion import NETWORK
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import title_of
from cdt_core.figures.canvas import css, data_url, to_png
from cdt_core.figures.saliency_figures import FAIL_KEY
from cdt_core.figures.score_maps import towards_a_fail
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import text
from cdt_core.ui.frame.score_maps import Seen
from cdt_core.ui.frame.widgets import one_of, remembered
from cdt_core.wording.opinions import map_caption, opinion_sentences, scorer_title


def second_opinion(work: Workspace, case: Case) -> str:
    """Gives the map to lay over the clock, as a data URL, or nothing while the switch is off."""
    if case.reading.no_attempt:
        return ""
    with st.container(horizontal=True, vertical_alignment="center", key="second_opinion"):
        with st.container(gap=None):
            for line in _lines(case):
                text.small(line)
        scorer = _offer_the_switch(work, case)
    with st.container():
        try:
            return _map_with_its_key(work, case, scorer) if scorer else ""
        except InputError as error:
            text.notice(f"{scorer_title(str(scorer))} gives no map. {error}", "warning")
            return ""


def _lines(case: Case) -> list[str]:
    lines = [
        opinion_sentences(name, one, str(case.settings.time), case.settings.reader)
        for name, one in case.opinions.items()
    ]
    if NETWORK not in case.opinions:
        lines.insert(0, "This stored result has no second opinion.")
    elif case.is_reviewed:
        lines[0] += " It does not see your changes."
    return lines + engine.guests().problems


def _offer_the_switch(work: Workspace, case: Case) -> str | None:
    """Gives whose map is wanted. An opinion that was stored by other weights cannot be explained by today's."""
    scorers = [name for name, one in case.opinions.items() if name in case.consultations and not one.error]
    if not scorers:
        return None
    chosen = work.sketchbook.choices.get("map_of")
    scorer = chosen if isinstance(chosen, str) and chosen in scorers else scorers[0]
    whose = "the network" if len(scorers) == 1 else "it"
    if len(scorers) > 1:
        options = one_of(scorers, remembered(work, "map_of", scorer) | {"value": scorer})
        st.selectbox("Whose map", format_func=scorer_title, label_visibility="collapsed", width=190, **options)
    label = f"Show why {whose} fails this clock"
    if case.opinions[scorer].passed:
        label = f"Show what {whose} holds against this clock"
    return scorer if st.toggle(label, **remembered(work, "show_why", False)) else None


def _map_with_its_key(work: Workspace, case: Case, scorer: str) -> str:
    with engine.turn() as networks:
        method = networks.explainer(scorer).default_method
    saliency = Seen(work.remember, scorer, case.picture, case.settings.time).maps([method])[method]
    swatch = f'<span class="cdt-swatch" style="background:{css(FAIL_KEY.positive)}"></span>'
    caption = f"{scorer_title(scorer)}, by {title_of(method)}. {map_caption(scorer, case.opinions[scorer])}"
    st.html(f'<p class="cdt-aside">{swatch}{escape(caption)}</p>')
    return data_url(to_png(towards_a_fail(saliency)), "image/png")
