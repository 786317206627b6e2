"""Table 1 of Mayne et al., for our weights: `python -m benchmarks.sketch_accuracy DATA`."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import stats
from sklearn.metrics import f1_score

from cdt_core.drawing.drawing import Drawing, Stroke
from cdt_core.drawing.raster import draw_page
from cdt_core.evaluation.intervals import Share
from cdt_core.io.load import open_document
from cdt_core.temporal.classes import CLASSES, FUSIONS
from cdt_core.temporal.classify import SketchClassifier
from cdt_core.temporal.sketch import stage

CLASSIFIER = SketchClassifier.load()
RESAMPLES = 1000


def drawings(folder):
    documents = [open_document(path.read_bytes()) for path in sorted(folder.iterdir())]
    return [document.load(index) for document in documents for index in range(document.pages)]


def labels(sketches, fusion="weighted"):
    return np.array([CLASSES.index(CLASSIFIER.classify(sketch, fusion).label) for sketch in sketches])


def as_scans(found):
    """By the path that an uploaded image takes."""
    return [CLASSIFIER.stage(Drawing(image=draw_page(drawing.lines(), 512, 3))) for drawing in found]


def interval(statistic, *samples):
    found = stats.bootstrap(
        samples, statistic, n_resamples=RESAMPLES, paired=True, vectorized=False, method="percentile", rng=0
    )
    return 100 * statistic(*samples), *(100 * end for end in found.confidence_interval)


def row(title, truth, given):
    accuracy = Share.of(truth == given)
    cells = [
        (100 * accuracy.value, 100 * accuracy.low, 100 * accuracy.high),
        interval(lambda a, b: f1_score(a, b, average="macro"), truth, given),
        interval(f1_score, truth == CLASSES.index("clock"), given == CLASSES.index("clock")),
    ]
    print(f"| {title} |", " | ".join("{:.1f} ({:.1f}–{:.1f})".format(*cell) for cell in cells), "|")


def paired(title, truth, one, other):
    gain, low, high = interval(lambda a, b: a.mean() - b.mean(), one == truth, other == truth)
    print(
        f"| {title} | {gain:+.1f} ({low:+.1f} to {high:+.1f}) | "
        f"{'inconclusive' if low <= 0 <= high else 'better' if gain > 0 else 'worse'} |"
    )


def main(data):
    for part in ("test", "timed"):
        found = drawings(data / "quickdraw" / part)
        truth, sketches = np.array([CLASSES.index(drawing.label) for drawing in found]), [*map(stage, found)]
        given = {fusion: labels(sketches, fusion) for fusion in FUSIONS}
        print(f"\n{part}, {len(found)} sketches: accuracy, average F1, clock F1")
        for fusion, title in FUSIONS.items():
            row(title, truth, given[fusion])
        row("Scan network, as uploaded images", truth, labels(as_scans(found)))
    print("\nPaired differences in accuracy on timed, in points")
    for fusion in [*FUSIONS][:-1]:
        paired(f"{FUSIONS[fusion]}, against no temporal information", truth, given[fusion], given["none"])
    untimed = [stage(replace(d, strokes=tuple(Stroke(s.points) for s in d.strokes))) for d in found]
    paired("Real times, against staging by ink length", truth, given["weighted"], labels(untimed))
    real: list[Drawing] = drawings(data / "clocks" / "pen")
    for title, sketches in (("recordings", [*map(stage, real)]), ("recordings as images", as_scans(real))):
        print(f"Real {title} classed as clock: {Share.of(labels(sketches) == CLASSES.index('clock'))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
