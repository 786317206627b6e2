"""The strip of four stages, and the detail of the one that is open. web/strip.js is its other half."""

from dataclasses import replace

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.figures.canvas import data_url, to_jpeg
from cdt_core.figures.steps import Stage, overview, steps_of
from cdt_core.ui import text
from cdt_core.ui.clock import Review
from cdt_core.ui.components import component
from cdt_core.ui.link import Message
from cdt_core.ui.opening import reread
from cdt_core.ui.score import verdict
from cdt_core.ui.score.numeral_saliency import show_numeral_saliency
from cdt_core.ui.settings import METHODS
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.review import SCHEME_WORDS
from cdt_core.wording.steps import how_the_score_is_reached
from cdt_core.wording.verdict import VERDICT_WORDS

_THUMBNAIL_PX, _MIN_ACROSS = 192, 3
_NAMES = {"neural": "this project's reader", "classical": "the pipeline of Suermann et al."}


def open_stage(work: Workspace, _: Review, message: Message) -> None:
    work.clock.open_stage = message["stage"]


def show_stages(work: Workspace, review: Review) -> None:
    case, stage = review.case, Stage(work.clock.open_stage) if work.clock.open_stage else None
    _strip(work, review.id, case, "own")
    other_reader = next(reader for reader in _NAMES if reader != case.settings.reader)
    rival = None
    with st.container():
        if st.toggle(f"Put {_NAMES[other_reader]} beside it", key=work.key("compare")):
            rival = _rival(work, case, other_reader)
            text.notice(_result_in_words(rival))
            _strip(work, review.id, rival, "rival")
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
            show_numeral_saliency(work, case)


def _key_of(case: Case) -> tuple[object, ...]:
    """All that its pictures depend on."""
    return case.evidence, case.machine_reading, case.corrections, case.settings


def _rival(work: Workspace, case: Case, reader: str) -> Case:
    """Each reader is scored by its own scheme."""
    settings = replace(case.settings, reader=reader, scheme=METHODS[reader].scheme)
    return work.remember(("rival", case.machine_reading, settings), lambda: reread(case, settings))


def _result_in_words(case: Case) -> str:
    scheme = SCHEME_WORDS[case.settings.scheme]
    result = f"{VERDICT_WORDS[case.verdict]}, {case.score_in_words}"
    return f"With {_NAMES[case.settings.reader]} and {scheme}: {result}. {case.main_reason}"


def _strip(work: Workspace, review_id: str, case: Case, name: str) -> None:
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

    data = {"id": review_id, "cards": work.remember(("strip", *_key_of(case)), cards), "open": work.clock.open_stage}
    component("strip")(key=f"strip_{name}_{review_id}", data=data)


def _detail(work: Workspace, stage: Stage, case: Case, across: int) -> None:
    steps = work.remember(
        ("steps", stage, work.clock.page, *_key_of(case)),
        lambda: [(one.title, one.caption, to_jpeg(one.picture)) for one in steps_of(stage, case, work.clock.original)],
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
