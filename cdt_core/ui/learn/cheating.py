"""Catch the network that cheats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import streamlit as st

from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.explain.catalogue import title_of
from cdt_core.explain.peaks import peaks_on
from cdt_core.figures import score_maps
from cdt_core.figures.saliency_figures import FAIL_KEY
from cdt_core.review.lesson import Task
from cdt_core.review.workspace import Workspace
from cdt_core.scorers import one_fault
from cdt_core.scorers.one_fault import KnownClock, neat_clock, with_the_mark
from cdt_core.ui import engine
from cdt_core.ui.frame import shared_results, text
from cdt_core.ui.frame.score_maps import Seen
from cdt_core.ui.learn import steps
from cdt_core.wording.opinions import TEACHING_MODEL

_ANSWERS = ["Network A", "Network B"]


@dataclass(frozen=True)
class _Marks:
    """How many clocks a network gets right, with the mark on the faulty ones and with it moved to the good ones."""

    as_marked: int
    moved: int


def show(work: Workspace) -> None:
    task, total = work.sketchbook.lesson.task, 2 * len(one_fault.FAULTS)
    # Each network keeps its letter, so that its maps by different methods can be compared.
    right = _ANSWERS[steps.coin(replace(task, method=None))]
    scorers = {answer: SHORTCUT if answer == right else NETWORK for answer in _ANSWERS}
    good, faulty = shared_results.remember(("to be marked", task.round), lambda: _clocks(task.round))
    marks = shared_results.remember(("marks", task.round), lambda: _examine(good, faulty))
    results = [f"{answer} gets {marks[scorer].as_marked} right" for answer, scorer in scorers.items()]
    st.write(
        f"Two networks pass or fail {total} clocks from an examiner's files. {', and '.join(results)}. One of them "
        "has not learnt to read a clock at all. Here is what each made of a faulty one."
    )
    steps.show(work, _figure("suspects", task, with_the_mark(faulty[0]), "faulty", scorers))
    if prediction := steps.ask(work, "Which one cheats?", _ANSWERS):
        steps.mark(prediction == right, f"{right} cheats.")
        rows = [
            [answer, f"{marks[scorer].as_marked} of {total}", f"{marks[scorer].moved} of {total}"]
            for answer, scorer in scorers.items()
        ]
        text.table(["Right verdicts", "With the cross on the faulty clocks", "With it moved to the good ones"], rows)
        stamped = with_the_mark(good[0])
        steps.show(work, _figure("caught", task, stamped, "good", scorers))
        steps.why(
            "The examiner put a small cross on every failing clock, and one network was trained on those sheets. The "
            "cross was easier to learn than the clock. No test on more of the same sheets could have shown that.",
            f"{_whether_the_map_tells(task, stamped)} Try another method above.",
            f"{right}: {TEACHING_MODEL}",
        )


def _clocks(seed: int) -> tuple[list[KnownClock], list[KnownClock]]:
    """Good ones, and one with each kind of fault."""
    kinds = dict(enumerate(one_fault.FAULTS, seed * len(one_fault.FAULTS)))
    return [neat_clock("", number) for number in kinds], [neat_clock(kind, number) for number, kind in kinds.items()]


def _examine(good: Sequence[KnownClock], faulty: Sequence[KnownClock]) -> dict[str, _Marks]:
    def right(scorer: str, to_pass: Iterable[KnownClock], to_fail: Iterable[KnownClock]) -> int:
        with engine.turn() as networks:
            passes = networks.explainer(scorer).passes
            return sum(map(passes, to_pass)) + sum(not passes(clock) for clock in to_fail)

    with st.spinner("Examining both networks"):
        return {
            scorer: _Marks(
                right(scorer, good, map(with_the_mark, faulty)), right(scorer, map(with_the_mark, good), faulty)
            )
            for scorer in (NETWORK, SHORTCUT)
        }


def _figure(name: str, task: Task, clock: KnownClock, kind: str, scorers: dict[str, str]) -> steps.Figure:
    assert task.method
    tiles = {f"A {kind} clock": clock.picture}
    for answer, scorer in scorers.items():
        seen = Seen(shared_results.remember, scorer, clock.picture, clock.time)
        title = f"{answer}: {'pass' if seen.opinion().passed else 'fail'}"
        tiles[title] = score_maps.on_the_clock(clock.picture, seen.maps([task.method])[task.method])
    note = (
        f"{title_of(task.method)} on a synthetic clock for {clock.time}. Red counted towards a fail, and blue against."
    )
    return steps.Figure(name, tiles, note, FAIL_KEY)


def _whether_the_map_tells(task: Task, stamped: KnownClock) -> str:
    assert task.method
    saliency = Seen(shared_results.remember, SHORTCUT, stamped.picture, stamped.time).maps([task.method])[task.method]
    if peaks_on(saliency, stamped.places):
        return f"On the good clock, the cheat's {title_of(task.method)} map peaks on the cross, and gives it away."
    return (
        f"On the good clock, the cheat's {title_of(task.method)} map does not peak on the cross, so it could mislead."
    )
