"""`cdt classify`, `cdt explain` and `cdt sanity`."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from cdt_core.batch.jobs import jobs_from_paths
from cdt_core.batch.sketches import open_sketches, staged_sketches
from cdt_core.case.case import Origin, Unreadable
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.catalogue import EDGE_DETECTOR, METHODS, ORDERS, SaliencySettings
from cdt_core.explain.curves import layer_labels
from cdt_core.explain.plan import SanityPlan
from cdt_core.explain.sanity import run_sanity
from cdt_core.explain.stages import stage_maps
from cdt_core.figures.canvas import to_png
from cdt_core.figures.saliency_figures import stages_figure
from cdt_core.files import write_atomically
from cdt_core.io.limits import read_file
from cdt_core.synth.samples import sample
from cdt_core.temporal.classes import top_classes
from cdt_core.temporal.classify import SketchClassifier
from cdt_core.temporal.sketch import StagedSketch, stage


def classify_files(arguments: Namespace) -> int:
    classifier, unreadable = SketchClassifier.load(arguments.models), False
    for origin, sketch in _sketches(arguments.files, classifier):
        line: dict[str, object] = {"source": origin.source, "page": origin.page}
        if isinstance(sketch, Unreadable):
            unreadable, words = True, sketch.summary()
            line |= {"status": "unreadable", "error": sketch.error, "label": None, "probabilities": None}
        else:
            found = classifier.classify(sketch, arguments.fusion)
            words = ", ".join(f"{name} {probability:.1%}" for name, probability in top_classes(found.probabilities, 3))
            line |= {"status": "classified", "label": found.label, "probabilities": found.probabilities}
            line |= {"fusion": found.fusion, "staged_by": sketch.basis}
        print(json.dumps(line) if arguments.json else f"{origin.source}, record {origin.page}: {words}")
    return unreadable


def explain(arguments: Namespace) -> int:
    suffix = arguments.out.suffix.lower()
    if suffix not in (".png", ".npz"):
        raise InputError("--out must end in .png or .npz.")
    if arguments.out.resolve() == arguments.file.resolve():
        raise InputError("--out names the input file, which would be lost. Choose another name.")
    document = open_sketches(read_file(arguments.file))
    if arguments.page > document.pages:
        raise InputError(f"There is no page {arguments.page}: the file has {document.pages}.")
    classifier = SketchClassifier.load(arguments.models)
    sketch = classifier.stage(document.load(arguments.page - 1))
    target = arguments.target or classifier.classify(sketch).label
    maps = stage_maps(classifier, sketch, list(_methods(arguments)), target, SaliencySettings(seed=arguments.seed))
    if suffix == ".png":
        write_atomically(arguments.out, to_png(stages_figure(sketch.traces, sketch.percents, maps, target)))
    else:
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **maps)
        write_atomically(arguments.out, file.getvalue())
    print(f'Explained "{target}" for record {arguments.page} of {document.pages}.', file=sys.stderr)
    return 0


def sanity(arguments: Namespace) -> int:
    classifier = SketchClassifier.load(arguments.models)
    found = [sketch for _, sketch in _sketches(arguments.files, classifier)]
    sketches = [one for one in found if isinstance(one, StagedSketch)]
    failures = [one for one in found if isinstance(one, Unreadable)]
    for failure in failures:
        print(f"{failure.origin.source}, record {failure.origin.page}: {failure.summary()}", file=sys.stderr)
    if not sketches:
        raise UnreadableError("None of the files holds a sketch to check.")
    if arguments.sample:
        sketches = [
            sketches[i] for i in np.random.default_rng(arguments.seed).permutation(len(sketches))[: arguments.sample]
        ]
    stages = (arguments.stage,) if arguments.stage else STAGE_PERCENTS
    orders = tuple(ORDERS) if arguments.store else (arguments.order,)
    plan = SanityPlan(_methods(arguments), stages, orders, arguments.seeds, SaliencySettings(seed=arguments.seed))
    with tqdm(total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}", leave=False) as bar:
        result = run_sanity(classifier, sketches, plan, lambda done: bar.update(int(100 * done) - bar.n))
    if arguments.store:
        # The stored picture is of a generated clock, so that no one's drawing ships with it.
        example = run_sanity(classifier, [stage(sample(1))], replace(plan, seeds=1)).example
        replace(result, example=example).save(arguments.store)
    if not arguments.json:
        print(f"{'method':21} stage", *(f"{layer:>8}" for layer in layer_labels(arguments.order)))
    for curve in result.curves:
        if (curve.order, curve.measure) == (arguments.order, arguments.measure) and curve.method != EDGE_DETECTOR:
            cells = " ".join("       -" if value is None else f"{value:8.3f}" for value in curve.correlation)
            print(
                json.dumps(asdict(curve) | result.settings)
                if arguments.json
                else f"{curve.method:21} {curve.stage:4}% {cells}"
            )
    return bool(failures)


def _methods(arguments: Namespace) -> tuple[str, ...]:
    return tuple(METHODS) if arguments.method == "all" else (arguments.method,)


def _sketches(paths: list[Path], classifier: SketchClassifier) -> Iterator[tuple[Origin, StagedSketch | Unreadable]]:
    for job in jobs_from_paths(paths):
        yield from staged_sketches(job, classifier.stage)
