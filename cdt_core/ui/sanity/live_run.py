"""The checks, run live. They have a thread of their own, so that no click on the page can end them."""

from __future__ import annotations

import threading
import time
import weakref
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from cdt_core.case.case import Origin, Settings
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.catalogue import ONLY_PASSING_CLOCKS, SKETCH_NETWORKS
from cdt_core.explain.checks_file import Checks
from cdt_core.explain.progress import Progress, in_turn
from cdt_core.pipeline import score_drawing
from cdt_core.review.sketchbook import LiveRun
from cdt_core.scorers.one_fault import KnownClock, in_words
from cdt_core.ui import engine
from cdt_core.wording.phrases import counted, listed

if TYPE_CHECKING:
    from cdt_core.ui.engine import Networks

# Localisation takes one map of a clock where randomising takes one for each layer, so it can have more.
LOCALISED_FOR_EACH = 5
_BASES = {"time": "staged by time", "ink_length": "staged by ink length", "scan": "as a scan, by the scan network"}
_TURN_S = 0.25


class _CancelledError(Exception):
    pass


def start(run: LiveRun) -> None:
    threading.Thread(target=_work, args=(weakref.proxy(run),), daemon=True).start()


def _work(run: LiveRun) -> None:
    """`run` is a weak proxy, which raises ReferenceError once the run itself is gone."""
    with suppress(ReferenceError):
        try:
            check = _check_sketches if run.network == SKETCH_NETWORKS else _check_a_scorer
            with engine.turn() as networks:
                run.started_s = time.monotonic()
                run.results = check(run, networks, _reporter(run))
        except _CancelledError:
            return
        except InputError as error:
            run.error = str(error)
        except Exception as error:
            run.error = f"The check failed unexpectedly ({type(error).__name__}). Please report this."


def _reporter(run: LiveRun) -> Progress:
    gave_way_s = time.monotonic()

    def report(done: float) -> None:
        nonlocal gave_way_s
        if run.cancelled:
            raise _CancelledError
        run.progress = done
        if time.monotonic() - gave_way_s > _TURN_S:
            engine.give_way()
            gave_way_s = time.monotonic()

    return report


def _check_sketches(run: LiveRun, networks: Networks, report: Progress) -> Checks:
    [stage], sketches = run.plan.stages, []
    for name, drawing in run.source.drawings:
        report(0)
        try:
            sketch = networks.classifier.stage(drawing)
            if stage not in sketch.percents:
                raise UnreadableError("A scan has only the 100% stage.")
        except UnreadableError as error:
            run.left_out.append(f"{name} was left out. {error}")
            continue
        sketches.append(sketch)
        if sketch.note:
            run.left_out.append(f"{name}: {sketch.note}")
    if not sketches:
        raise InputError(f"There is no sketch to check at the {stage}% stage.")
    of_sanity, of_deletion = in_turn(report, 9, 1)
    sanity, deletion = (
        networks.sanity(sketches, run.plan, of_sanity),
        networks.deletion(sketches, run.plan, of_deletion),
    )
    staging = listed(f"{count} {_BASES[basis]}" for basis, count in Counter(one.basis for one in sketches).items())
    if len(run.source.drawings) == 1:
        staging = staging.removeprefix("1 ")
    sanity.settings["input"] = deletion.settings["input"] = f"{run.source.title} ({staging})"
    return Checks(SKETCH_NETWORKS, networks.classifier.weights, sanity, deletion)


def _check_a_scorer(run: LiveRun, networks: Networks, report: Progress) -> Checks:
    explainer, source, seed = networks.explainer(run.network), run.source, run.plan.saliency.seed
    plan = replace(run.plan, methods=tuple(one for one in run.plan.methods if one in explainer.methods))
    run.left_out += [why for one, why in explainer.left_out.items() if one in run.plan.methods]
    if source.drawings:
        to_randomise = to_erase = _clocks_of(run, networks, report)
        randomised = erased = f"{source.title}, asked for {source.time}"
    else:
        to_randomise, to_erase = (
            explainer.faulty_clocks(run.generated, seed),
            explainer.good_clocks(run.generated, seed),
        )
        randomised, erased = in_words(to_randomise), in_words(to_erase)
    passing = list(filter(explainer.passes, to_erase))
    if len(passing) < len(to_erase):
        run.left_out.append(
            f"It fails {len(to_erase) - len(passing)} of {counted(len(to_erase), 'clock')}. {ONLY_PASSING_CLOCKS}"
        )
        erased += f" (the {len(passing)} that it passes)"
    to_localise = explainer.faulty_clocks(LOCALISED_FOR_EACH * run.generated, seed)

    of_sanity, of_deletion, of_localisation = in_turn(
        report, *explainer.costs(plan, len(to_randomise), len(passing), len(to_localise))
    )
    checks = replace(explainer.no_checks, sanity=explainer.sanity(to_randomise, plan, randomised, of_sanity))
    if passing:
        checks = replace(checks, deletion=explainer.deletion(passing, plan, erased, of_deletion))
    localised = in_words(to_localise)
    return replace(checks, localisation=explainer.localisation(to_localise, plan, localised, of_localisation))


def _clocks_of(run: LiveRun, networks: Networks, report: Progress) -> list[KnownClock]:
    clocks, settings = [], Settings(run.source.time)
    for name, drawing in run.source.drawings:
        report(0)
        try:
            cases = score_drawing(drawing, Origin(name), settings, networks.reader(settings.reader))
            clocks += [KnownClock(case.picture, settings.time) for case in cases]
        except UnreadableError as error:
            run.left_out.append(f"{name} was left out. {error}")
    if not clocks:
        raise InputError("There is no clock to check.")
    return clocks
