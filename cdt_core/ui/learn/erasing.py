"""Erase what a map calls important."""

from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from cdt_core.clock.opinion import NETWORK, Opinion
from cdt_core.explain import patches
from cdt_core.explain.catalogue import title_of
from cdt_core.figures import score_maps
from cdt_core.figures.saliency_figures import FAIL_KEY
from cdt_core.review.lesson import Task
from cdt_core.review.workspace import Workspace
from cdt_core.scorers import one_fault
from cdt_core.ui.frame import shared_results
from cdt_core.ui.frame.score_maps import Seen
from cdt_core.ui.learn import steps
from cdt_core.wording.opinions import opinion_in_words

_PATCHES = 3
_RANDOM_TRIES = 10
# By whether the clock fails with the map's patches erased, and with the random ones.
_ANSWERS = {
    (True, False): "The map's",
    (False, True): "The random ones",
    (True, True): "Both",
    (False, False): "Neither",
}


@dataclass(frozen=True)
class _Trial:
    """The figure before the erasing, and after it. The first of the opinions `by_chance` is the one in the figure."""

    before: steps.Figure
    after: steps.Figure
    whole: Opinion
    by_the_map: Opinion
    by_chance: list[Opinion]


def show(work: Workspace) -> None:
    task = work.sketchbook.lesson.task
    trial = shared_results.remember(task, lambda: _erase(task))
    st.write(
        f"Of this good clock, our score network says: {opinion_in_words(trial.whole)}. We will erase the {_PATCHES} "
        f"patches of ink that the map counts most towards a pass. From a copy, we will erase {_PATCHES} at random."
    )
    steps.show(work, trial.after if work.sketchbook.lesson.prediction else trial.before)
    if prediction := steps.ask(work, "Which patches, once erased, will give a fail?", list(_ANSWERS.values())):
        by_the_map, by_chance = trial.by_the_map, trial.by_chance[0]
        steps.mark(
            prediction == _ANSWERS[not by_the_map.passed, not by_chance.passed],
            f"Without the map's: {opinion_in_words(by_the_map)}. "
            f"Without the random ones: {opinion_in_words(by_chance)}.",
        )
        steps.why(
            _against_chance(trial),
            "If a map has found the ink that the answer rests on, erasing that ink should cost more than erasing any "
            "other. Random patches can hit a numeral or a hand too, which is why a map must be held against chance. "
            "Sanity checks erases all the ink in the map's order, on many clocks.",
        )


def _erase(task: Task) -> _Trial:
    assert task.method
    clock = one_fault.neat_clock("", task.round)
    picture, rng = clock.picture, np.random.default_rng(task.round)
    seen = Seen(shared_results.remember, NETWORK, picture, clock.time)
    saliency = seen.maps([task.method])[task.method]
    chosen = [patches.strongest(picture, -saliency, _PATCHES)]
    chosen += [patches.at_random(picture, _PATCHES, rng) for _ in range(_RANDOM_TRIES)]
    erased = [patches.erased(picture, some) for some in chosen]
    by_the_map, *by_chance = (replace(seen, picture=one).opinion() for one in erased)

    the_map = {title_of(task.method): score_maps.on_the_clock(picture, saliency)}
    titles = "The map's patches", "Random patches"
    before = {title: score_maps.with_patches(picture, some) for title, some in zip(titles, chosen, strict=False)}
    after = {
        f"{title}: {'pass' if opinion.passed else 'fail'}": score_maps.with_patches(one, some)
        for title, opinion, one, some in zip(titles, (by_the_map, *by_chance), erased, chosen, strict=False)
    }
    note = f"Our score network on a synthetic clock for {clock.time}. Blue counted towards a pass, and red against."
    return _Trial(
        steps.Figure("to_erase", the_map | before, note, FAIL_KEY),
        steps.Figure("erased", the_map | after, note, FAIL_KEY),
        seen.opinion(),
        by_the_map,
        by_chance,
    )


def _against_chance(trial: _Trial) -> str:
    failures = sum(not opinion.passed for opinion in trial.by_chance)
    by_the_map = "leaves a pass" if trial.by_the_map.passed else "gives a fail"
    return f"Erasing the map's patches {by_the_map}. Of {_RANDOM_TRIES} random choices, {failures} gave a fail."
