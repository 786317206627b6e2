"""Score three clocks against the rubric."""

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.opinion import NETWORK
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.figures.canvas import thumbnail, to_jpeg
from cdt_core.figures.marked_clock import marked_pixels
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame import current_sketch, shared_results, text
from cdt_core.ui.frame.widgets import remembered, segments
from cdt_core.ui.learn import steps
from cdt_core.wording.faults import KEY_TO_THE_MARKS
from cdt_core.wording.opinions import opinion_in_words
from cdt_core.wording.verdict import LEVEL_WORDS

_ROUNDS = (("3", "1", "4"), ("5", "2", "6"))
_LETTERS = "ABC"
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
    samples = [current_sketch.of_a_sample(name).case for name in _ROUNDS[lesson.task.round % len(_ROUNDS)]]
    cases = {letter: case for letter, case in zip(_LETTERS, samples, strict=True) if case}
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
    tiles = {f"Clock {letter}": thumbnail(case.picture, _PICTURE_PX) for letter, case in cases.items()}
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
    same_score = sum(given[letter] == case.score for letter, case in cases.items())
    same_verdict = sum(SHULMAN_1993.passes(given[letter]) == case.passed for letter, case in cases.items())
    text.large(
        f"You and the rules agree on {same_score} of {len(cases)} scores, and on {same_verdict} of the verdicts."
    )
    tiles = shared_results.remember(
        ("marked clocks", work.sketchbook.lesson.task.round % len(_ROUNDS)),
        lambda: {f"Clock {letter}: {case.score}": marked_pixels(case, _PICTURE_PX) for letter, case in cases.items()},
    )
    note = f"Synthetic clocks for 11:10, scored by the rules from 1 (best) to 6. {KEY_TO_THE_MARKS}"
    steps.show(work, steps.Figure("scores", tiles, note))
    steps.why(
        *(_account(letter, case, given[letter]) for letter, case in cases.items()),
        "The rules can name their reason. The network gives only a score, so the next exercises ask how to find its.",
    )


def _account(letter: str, case: Case, given: int) -> str:
    unsure = " They are unsure of their reading, and would ask a person." if case.needs_review else ""
    network = opinion_in_words(case.opinions[NETWORK])
    return (
        f"**Clock {letter}.** You gave {given}, and the rules {case.score}. {case.main_reason}{unsure} "
        f"Our score network says: {network}."
    )
