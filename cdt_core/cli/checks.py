"""`cdt sanity`, `cdt deletion` and `cdt localisation`."""

import json
from argparse import Namespace
from dataclasses import asdict, replace
from typing import TypeVar

import numpy as np

from cdt_core.batch.clocks import clocks_in
from cdt_core.batch.jobs import jobs_from_paths
from cdt_core.batch.sketches import staged_sketches
from cdt_core.case.case import Origin, Unreadable
from cdt_core.cli.settings import refuse_unused, tell
from cdt_core.cli.which_network import explainer_in, methods_in
from cdt_core.clock.opinion import NETWORK
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.errors import InputError, UnreadableError
from cdt_core.evaluation.table import Table
from cdt_core.explain import checks_file
from cdt_core.explain.catalogue import EDGE_DETECTOR, ONLY_PASSING_CLOCKS, ORDERS, SaliencySettings
from cdt_core.explain.checks_file import Checks
from cdt_core.explain.curves import FINISHED, DeletionResult, SanityResult, wilson_interval
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import progress_bar
from cdt_core.explain.scores import ScoreExplainer
from cdt_core.explain.stages import check_deletion, check_sanity
from cdt_core.explain.verdicts import depends_on_weights
from cdt_core.figures import trust_table
from cdt_core.load_models import load_reader
from cdt_core.scorers import one_fault
from cdt_core.scorers.one_fault import KnownClock
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.sketch.staged import StagedSketch, stage
from cdt_core.synth.samples import sample
from cdt_core.wording.phrases import counted

Input = TypeVar("Input")
_GENERATED_CLOCKS = 20
_ONE_FAULT_CLOCKS = 100


def sanity(arguments: Namespace) -> int:
    explainer, left_out = _explainer(arguments), list[str]()
    orders = tuple(ORDERS) if arguments.store else (arguments.order,)
    plan = replace(_plan(arguments, explainer), orders=orders, seeds=arguments.seeds)
    if explainer:
        result = _sanity_of_a_scorer(arguments, explainer, plan, left_out)
    else:
        stages = (arguments.stage,) if arguments.stage else STAGE_PERCENTS
        result = _sanity_of_the_stages(arguments, replace(plan, stages=stages), left_out)

    shown = [one for one in result.curves if (one.order, one.measure) == (arguments.order, arguments.measure)]
    rows = []
    for curve in (one for one in shown if one.method != EDGE_DETECTOR):
        judged = depends_on_weights(
            [one for one in result.curves if (one.method, one.stage) == (curve.method, curve.stage)]
        )
        if arguments.json:
            print(json.dumps(asdict(curve) | {"passes": judged.answer.passes if judged else None} | result.settings))
        figures = map(_cell, [*curve.correlation, curve.floor])
        rows.append([curve.method, f"{curve.stage}%", *figures, judged.answer if judged else "-"])
    if not arguments.json:
        header = ["method", "stage", *shown[0].layers, "floor", "passes"]
        print(Table(f"Rank correlation with the original map.{_layer_in(result.settings)}", header, rows))
    return bool(left_out)


def _sanity_of_the_stages(arguments: Namespace, plan: CheckPlan, left_out: list[str]) -> SanityResult:
    classifier = SketchClassifier.load(arguments.models)
    sketches = _sketches(arguments, classifier, plan.stages, left_out)
    with progress_bar() as progress:
        result = check_sanity(classifier, sketches, plan, progress)
    if arguments.store:
        # The stored picture is of a generated clock, so that no one's drawing ships with it.
        example = check_sanity(classifier, [stage(sample(1))], replace(plan, seeds=1)).example
        replace(result, example=example).save(arguments.store)
    return result


def _sanity_of_a_scorer(
    arguments: Namespace, explainer: ScoreExplainer, plan: CheckPlan, left_out: list[str]
) -> SanityResult:
    generated = explainer.faulty_clocks(1 if arguments.files else arguments.sample or _GENERATED_CLOCKS, arguments.seed)
    clocks = _clocks(arguments, left_out) if arguments.files else generated
    with progress_bar() as progress:
        result = explainer.sanity(clocks, plan, _described(arguments, clocks), progress)
    if arguments.store and arguments.files:
        with progress_bar() as progress:
            result = replace(result, example=explainer.sanity(generated, replace(plan, seeds=1), "", progress).example)
    _store(arguments, replace(explainer.no_checks, sanity=result))
    return result


def deletion(arguments: Namespace) -> int:
    explainer, left_out = _explainer(arguments), list[str]()
    plan, shown_stage = _plan(arguments, explainer), arguments.stage or FINISHED
    if explainer:
        result = _deletion_of_a_scorer(arguments, explainer, plan, left_out)
    else:
        classifier = SketchClassifier.load(arguments.models)
        stages = STAGE_PERCENTS if arguments.store and not arguments.stage else (shown_stage,)
        sketches = _sketches(arguments, classifier, stages, left_out)
        with progress_bar() as progress:
            result = check_deletion(classifier, sketches, replace(plan, stages=stages), progress)
        if arguments.store:
            result.save(arguments.store)

    rows = []
    for curve in (one for one in result.curves if one.stage == shown_stage):
        if arguments.json:
            print(json.dumps(asdict(curve) | result.settings))
        rows.append([curve.method, *map(_cell, (curve.area, curve.area_minus_random, curve.difference_margin))])
    if not arguments.json:
        title = f"At {shown_stage}%; a lower area is better.{_layer_in(result.settings)}"
        print(Table(title, ["method", "area", "- random", "± 95%"], rows))
    return bool(left_out)


def _deletion_of_a_scorer(
    arguments: Namespace, explainer: ScoreExplainer, plan: CheckPlan, left_out: list[str]
) -> DeletionResult:
    if arguments.files:
        given = _clocks(arguments, left_out)
    else:
        given = explainer.good_clocks(arguments.sample or _GENERATED_CLOCKS, arguments.seed)
    clocks = list(filter(explainer.passes, given))
    if not clocks:
        raise InputError(f"{explainer.scorer.name} passes none of these clocks. {ONLY_PASSING_CLOCKS}")
    if len(clocks) < len(given):
        tell([f"Left out {len(given) - len(clocks)} of {len(given)} clocks. {ONLY_PASSING_CLOCKS}"])
    with progress_bar() as progress:
        result = explainer.deletion(clocks, plan, _described(arguments, clocks), progress)
    _store(arguments, replace(explainer.no_checks, deletion=result))
    return result


def localisation(arguments: Namespace) -> int:
    arguments.scorer = arguments.scorer or [NETWORK]
    explainer = _explainer(arguments)
    assert explainer
    clocks = explainer.faulty_clocks(arguments.sample or _ONE_FAULT_CLOCKS, arguments.seed)
    plan, described = _plan(arguments, explainer), _described(arguments, clocks)
    with progress_bar() as progress:
        result = explainer.localisation(clocks, plan, described, progress)
    _store(arguments, replace(explainer.no_checks, localisation=result))
    if not arguments.json:
        title = f"How often the peak lies on the fault, on {described}.{_layer_in(result.settings)}"
        print(Table(title, *trust_table.by_kind_of_fault(result.hits)))
    for one in result.hits if arguments.json else ():
        by_fault = {fault: _share(*counts) for fault, counts in one.by_fault.items()}
        print(
            json.dumps({"method": one.method, **_share(one.hits, one.clocks), "by_fault": by_fault} | result.settings)
        )
    return 0


def _share(hits: int, clocks: int) -> dict[str, float]:
    low, high = wilson_interval(hits, clocks)
    return {"hits": hits, "clocks": clocks, "low": low, "high": high}


def _explainer(arguments: Namespace) -> ScoreExplainer | None:
    """Whatever can be refused is refused here, before work that may take hours."""
    explainer = explainer_in(arguments)
    if explainer is None:
        refuse_unused(arguments, "without --scorer", "time")
        if not arguments.files:
            raise InputError("Name a file of sketches, or give --scorer to check a network that scores clocks.")
        return None
    if arguments.stage not in (None, FINISHED):
        raise InputError("A scorer sees only the finished clock, so --stage has no meaning with --scorer.")
    if not arguments.files:
        refuse_unused(arguments, "for generated clocks", "time")
    if arguments.store:
        arguments.store.mkdir(parents=True, exist_ok=True)
        checks_file.kept_in(arguments.store, explainer.scorer.name, explainer.scorer.weights)
    return explainer


def _plan(arguments: Namespace, explainer: ScoreExplainer | None) -> CheckPlan:
    return CheckPlan(methods_in(arguments, explainer), (FINISHED,), saliency=SaliencySettings(seed=arguments.seed))


def _store(arguments: Namespace, checks: Checks) -> None:
    if arguments.store:
        tell([f"Stored in {checks_file.store(checks, arguments.store)}."])


def _sketches(
    arguments: Namespace, classifier: SketchClassifier, stages: tuple[int, ...], left_out: list[str]
) -> list[StagedSketch]:
    sketches = []
    for job in jobs_from_paths(arguments.files):
        for origin, sketch in staged_sketches(job, classifier.stage):
            if isinstance(sketch, Unreadable):
                _leave_out(origin, sketch.summary(), left_out)
            elif not set(stages) & set(sketch.percents):
                _leave_out(origin, "Left out. A scan has only the 100% stage.", left_out)
            else:
                sketches.append(sketch)
                tell([f"{origin.source}, record {origin.page}: {sketch.note}"] if sketch.note else [])
    if not sketches:
        raise UnreadableError("None of the files holds a sketch to check.")
    return _chosen(arguments, sketches)


def _clocks(arguments: Namespace, left_out: list[str]) -> list[KnownClock]:
    clocks, reader = [], load_reader(models=arguments.models)
    for job in jobs_from_paths(arguments.files):
        for result in clocks_in(job, arguments.time, reader):
            if isinstance(result, Unreadable):
                _leave_out(result.origin, result.summary(), left_out)
            else:
                clocks.append(KnownClock(result.picture, result.settings.time))
    if not clocks:
        raise UnreadableError("None of the files holds a clock to check.")
    return _chosen(arguments, clocks)


def _leave_out(origin: Origin, why: str, left_out: list[str]) -> None:
    left_out.append(f"{origin.source}, record {origin.page}: {why}")
    tell(left_out[-1:])


def _chosen(arguments: Namespace, inputs: list[Input]) -> list[Input]:
    if not arguments.sample:
        return inputs
    return [
        inputs[index] for index in np.random.default_rng(arguments.seed).permutation(len(inputs))[: arguments.sample]
    ]


def _described(arguments: Namespace, clocks: list[KnownClock]) -> str:
    """No file is named, since a name is often a patient's and the results are for passing on."""
    if arguments.files:
        return f"{counted(len(clocks), 'clock')} from your own files"
    return one_fault.in_words(clocks)


def _layer_in(settings: dict[str, object]) -> str:
    return f" Grad-CAM is on the layer {layer}." if (layer := settings.get("cam_layer")) else ""


def _cell(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
