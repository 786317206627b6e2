"""`cdt classify`."""

import json
from argparse import Namespace

from cdt_core.batch.jobs import jobs_from_paths
from cdt_core.batch.sketches import staged_sketches
from cdt_core.case.case import Unreadable
from cdt_core.sketch.classify import SketchClassifier


def classify_files(arguments: Namespace) -> int:
    classifier, unreadable = SketchClassifier.load(arguments.models), False
    for job in jobs_from_paths(arguments.files):
        for origin, sketch in staged_sketches(job, classifier.stage):
            line: dict[str, object] = {"source": origin.source, "page": origin.page}
            if isinstance(sketch, Unreadable):
                unreadable, words = True, sketch.summary()
                line |= {"status": "unreadable", "error": sketch.error, "label": None, "probabilities": None}
            else:
                found = classifier.classify(sketch, arguments.fusion)
                words = f"{found.summary()} {sketch.note}".rstrip()
                line |= {"status": "classified", "label": found.label, "probabilities": found.probabilities}
                line |= {
                    "fusion": found.fusion,
                    "staged_by": sketch.basis,
                    "notes": [sketch.note] if sketch.note else [],
                }
            print(json.dumps(line) if arguments.json else f"{origin.source}, record {origin.page}: {words}")
    return unreadable
