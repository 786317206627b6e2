"""The strip of four stages, and the detail of the one that is open. web/strip.js is its other half."""

from dataclasses import replace

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.elements import Face, Numeral
from cdt_core.figures import saliency_figures
from cdt_core.figures.canvas import data_url, to_jpeg
from cdt_core.figures.steps import Stage, overview, steps_of
from cdt_core.review.encounter import HeldCase
from cdt_core.review.load import reread
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import text
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.settings import METHODS
from cdt_core.ui.frame.transport import Message
from cdt_core.ui.score import verdict
from cdt_core.wording.phrases import where_in_words
from cdt_core.wording.review import SCHEME_WORDS
from cdt_core.wording.steps import how_the_score_is_reached
from cdt_core.wording.verdict import VERDICT_WORDS

_THUMBNAIL_PX, _MIN_ACROSS = 192, 3
_NAMES = {"neural": "this project's reader", "classical": "the pipeline of Suermann et al."}


def open_stage(work: Workspace, message: Message) -> None:
    """The browser's press of a stage."""
    work.open_stage = message["stage"]


def show_stages(work: Workspace, held: HeldCase) -> None:
    """With the other reader's beside them, if that is asked for."""
    case, stage = held.case, Stage(work.open_stage) if work.open_stage else None
    _strip(work, held.id, case, "own")
    other_reader = next(reader for reader in _NAMES if reader != case.settings.reader)
    rival = None
    with st.container():
        if st.toggle(f"Put {_NAMES[other_reader]} beside it", key=work.key("compare")):
            rival = _rival(work, case, other_reader)
            text.notice(_result_in_words(rival))
            _strip(work, held.id, rival, "rival")
    with st.container(key="stage"):
        if stage is None:
            return
        st.header(stage.heading, anchor=False)
        if rival is None:
            _detail(work, stage, case, across=4)
        else:
            for column, one in zip(st.columns(2, gap="large"), (case, rival), strict=True):
                with column:
                    st.subheader(f"With {_NAMES[one.settings.reader]}", anchor=False)
                    _detail(work, stage, one, across=2)
        if stage == Stage.DIGIT_RECOGNITION:
            _show_numeral_saliency(work, case)


def _key_of(case: Case) -> tuple[object, ...]:
    """All that its pictures depend on."""
    return case.evidence, case.machine_reading, case.corrections, case.judgements, case.settings


def _rival(work: Workspace, case: Case, reader: str) -> Case:
    """Each reader is scored by its own scheme."""
    settings = replace(case.settings, reader=reader, scheme=METHODS[reader].scheme)
    return work.remember(("rival", case.machine_reading, settings), lambda: reread(work, case, settings))


def _result_in_words(case: Case) -> str:
    scheme = SCHEME_WORDS[case.settings.scheme]
    result = f"{VERDICT_WORDS[case.verdict]}, {case.score_in_words}"
    return f"With {_NAMES[case.settings.reader]} and {scheme}: {result}. {case.main_reason}"


def _strip(work: Workspace, case_id: str, case: Case, name: str) -> None:
    def cards() -> list[dict[str, str]]:
        return [
            {
                "stage": stage,
                "title": step.title,
                "outcome": step.caption,
                "picture": data_url(to_jpeg(step.picture), "image/jpeg"),
            }
            for stage, step in overview(case, _THUMBNAIL_PX).items()
        ]

    data = {"id": case_id, "cards": work.remember(("strip", *_key_of(case)), cards), "open": work.open_stage}
    component("strip")(key=f"strip_{name}_{case_id}", data=data)


def _detail(work: Workspace, stage: Stage, case: Case, across: int) -> None:
    original = work.page.original if work.page else None
    steps = work.remember(
        ("steps", stage, work.page, *_key_of(case)),
        lambda: [(one.title, one.caption, to_jpeg(one.picture)) for one in steps_of(stage, case, original)],
    )
    across = min(across, max(len(steps), _MIN_ACROSS))
    for first in range(0, len(steps), across):
        for column, (title, caption, picture) in zip(st.columns(across), steps[first:], strict=False):
            column.markdown(f"**{title}**")
            column.image(picture, width="stretch", alt=title)
            column.text(caption)
    if stage == Stage.SCORING:
        verdict.criteria_table(case)
        text.notice(how_the_score_is_reached(case.assessment))


def _show_numeral_saliency(work: Workspace, case: Case) -> None:
    """Why a numeral was read as it was."""
    numerals = {numeral.id: numeral for numeral in case.reading.clockwise()}
    chosen = st.selectbox(
        "Show why a numeral was read as it was",
        list(numerals),
        None,
        lambda id: _numeral_name(numerals[id], case.reading.face),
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
        ["What the network saw", "Purple is for this value, green against"],
    )
    odds = ", ".join(f"{one.value or 'illegible'} {one.probability:.0%}" for one in numerals[chosen].alternatives)
    st.caption(
        f"Integrated Gradients from a blank baseline, on the value's logit. By shape alone: {odds or 'set by hand'}."
    )


def _numeral_name(numeral: Numeral, face: Face) -> str:
    return f"The {numeral.label} {where_in_words(face.hour_of(numeral.centre), face.has_in_the_middle(numeral.centre))}"
