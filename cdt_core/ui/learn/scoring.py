"""Score three clocks against the rubric."""

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.opinion import NETWORK
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.figures.canvas import thumbnail, to_jpeg
from cdt_core.figures.marked_clock import marked_pixels
from cdt_core.review.lesson import CLOCKS_TO_SCORE
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame import current_sketch, shared_results, text
from cdt_core.ui.frame.widgets import remembered, segments
from cdt_core.ui.learn import steps
from cdt_core.wording.faults import KEY_TO_THE_MARKS, fault_text, lettered
from cdt_core.wording.opinions import opinion_in_words
from cdt_core.wording.verdict import LEVEL_WORDS

# Letters are the faults', and numbers would be taken for scores.
_TITLES = ("First clock", "Second clock", "Third clock")
_PICTURE_PX = 440
_RUBRIC = {
    1: "Nothing is wrong. A wobbly line is no fault.",
    2: "The spacing is a little uneven, or numerals lie outside the circle or on their heads.",
    3: "The numerals are sound, but a hand is wrong or missing, or the time is written out.",
    4: "Numerals are badly spaced, missing, repeated, out of order or run backwards.",
    5: "The faults of a 4, but worse or several together.",
    6: "It has no likeness to a clock.",
}


def show(work: Workspace) -> None:
    lesson = work.sketchbook.lesson
    samples = [current_sketch.of_a_sample(name).case for name in CLOCKS_TO_SCORE[lesson.task.round]]
    cases = {title: case for title, case in zip(_TITLES, samples, strict=True) if case}
    st.write("Each should show ten past eleven. Give it the score of its worst fault. Scores 1 and 2 pass.")
    clocks, rubric = st.container(key="side_by_side").columns([5, 3], gap="medium")
    with rubric:
        rows = ((f"{score}: {LEVEL_WORDS[score]}", text.Small(faults)) for score, faults in _RUBRIC.items())
        text.table(["Shulman score", "What earns it"], rows)
    with clocks:
        if lesson.prediction is None:
            _ask(work, cases)
        else:
            _reveal(work, cases, dict(zip(cases, lesson.prediction, strict=True)))


def _ask(work: Workspace, cases: dict[str, Case]) -> None:
    lesson, given = work.sketchbook.lesson, []
    tiles = {title: thumbnail(case.picture, _PICTURE_PX) for title, case in cases.items()}
    with st.container(horizontal=True, gap="xsmall", key="to_be_scored"):
        for title, tile in tiles.items():
            with st.container(gap="xxsmall"):
                st.image(to_jpeg(tile), width="stretch", alt=title)
                choice = segments(SHULMAN_1993.scores, remembered(work, f"{title} in round {lesson.task.round}", None))
                given.append(st.segmented_control(title, width="stretch", **choice))
    predict = work.later(lesson.predict, lesson.task, tuple(given))
    st.button("See the scores", type="primary", disabled=None in given, on_click=predict)
    steps.offer(work, steps.Figure("clocks", tiles, "Synthetic clocks, for 11:10."))


def _reveal(work: Workspace, cases: dict[str, Case], given: dict[str, int]) -> None:
    same_score = sum(given[title] == case.score for title, case in cases.items())
    same_verdict = sum(SHULMAN_1993.passes(given[title]) == case.passed for title, case in cases.items())
    text.large(
        f"You and the rules agree on {same_score} of {len(cases)} scores, and on {same_verdict} of the verdicts."
    )
    tiles = shared_results.remember(
        ("marked clocks", work.sketchbook.lesson.task.round),
        lambda: {f"{title}: {case.score}": marked_pixels(case, _PICTURE_PX) for title, case in cases.items()},
    )
    note = f"Synthetic clocks for 11:10, scored by the rules from 1 (best) to 6. {KEY_TO_THE_MARKS}"
    steps.show(work, steps.Figure("scores", tiles, note))
    steps.why(
        *(_account(title, case, given[title]) for title, case in cases.items()),
        "The rules name their reasons, but a network gives only a score. The next exercises look for its reasons.",
    )


def _account(title: str, case: Case, given: int) -> str:
    unsure = " The rules are unsure here, and would ask a person." if case.needs_review else ""
    faults = " ".join(f"({letter}) {fault_text(fault)}" for letter, fault in lettered(case.faults))
    network = opinion_in_words(case.opinions[NETWORK])
    return (
        f"**{title}.** You gave {given}, and the rules {case.score}. {faults or case.main_reason}{unsure} "
        f"Our score network says: {network}."
    )
