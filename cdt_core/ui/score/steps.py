"""The steps behind a score, the other reader beside them, and why a numeral was read as it was."""

from collections.abc import Iterable
from dataclasses import replace

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.figures import saliency_figures
from cdt_core.figures.canvas import to_jpeg
from cdt_core.figures.steps import Step, steps_of
from cdt_core.scoring.counterfactual import smallest_improvement
from cdt_core.ui import engine, text
from cdt_core.ui.opening import reread
from cdt_core.ui.score.verdict import criteria_table
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.improvement import improvement_text
from cdt_core.wording.verdict import VERDICT_WORDS, describe_score

_NAMES = {"neural": "The neural reader", "classical": "The paper's pipeline"}
_Shown = list[tuple[str, str, bytes]]


def show_steps(work: Workspace, case: Case) -> None:
    other = "classical" if case.settings.reader == "neural" else "neural"
    key = case.evidence, case.machine_reading, case.corrections, case.settings
    own = work.remember(("steps", work.clock.page, *key), lambda: _encoded(steps_of(case, work.clock.original)))
    if not st.toggle(f"Put {_NAMES[other].lower()} beside it", key=work.key("compare")):
        _grid(own, 3)
        return
    rival = work.remember(("rival", *key), lambda: reread(case, replace(case.settings, reader=other)))
    theirs = work.remember(("rival steps", *key), lambda: _encoded(steps_of(rival, work.clock.original)))
    for column, one, steps in zip(st.columns(2, gap="large"), (case, rival), (own, theirs), strict=True):
        with column:
            verdict = f"{VERDICT_WORDS[one.verdict]}: {describe_score(one.score)}"
            text.notice(f"{_NAMES[one.settings.reader]}. {verdict}. {one.main_reason}")
            _grid(steps, 2)
            with st.expander("Its criteria"):
                criteria_table(one)


def _encoded(steps: Iterable[Step]) -> _Shown:
    return [(step.title, step.caption, to_jpeg(step.picture)) for step in steps]


def _grid(steps: _Shown, across: int) -> None:
    for first in range(0, len(steps), across):
        for number, (column, (title, caption, picture)) in enumerate(
            zip(st.columns(across), steps[first:], strict=False), first + 1
        ):
            column.markdown(f"**{number}. {title}**")
            column.image(picture, width="stretch", alt=title)
            column.text(caption)


def show_improvement(work: Workspace, case: Case) -> None:
    settings = case.settings
    if case.assessment.score > 1:
        found = work.remember(
            ("improvement", case.reading, settings),
            lambda: smallest_improvement(case.reading, settings.time, settings.scheme, settings.limits),
        )
        text.notice(improvement_text(found))


def show_numeral_saliency(work: Workspace, case: Case) -> None:
    numerals = {numeral.id: numeral for numeral in case.reading.clockwise()}
    face = case.reading.face
    chosen = st.selectbox(
        "Show why a numeral was read as it was",
        list(numerals),
        None,
        lambda id: f"The {numerals[id].label} near {face.hour_of(numerals[id].centre)} o'clock",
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
