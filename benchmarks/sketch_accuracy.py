"""Table 1 of Mayne et al., for our weights: `python -m benchmarks.sketch_accuracy DATA`."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import stats
from sklearn.metrics import f1_score

from benchmarks.tables import write_table
from cdt_core.drawing.drawing import Drawing, Stroke
from cdt_core.drawing.raster import draw_page
from cdt_core.evaluation.intervals import Share
from cdt_core.io.load import open_document
from cdt_core.sketch.classes import CLASSES, FUSIONS
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.sketch.staged import stage

CLASSIFIER = SketchClassifier.load()
RESAMPLES = 1000
CARD = "models/sketch.md"
# Accuracy, average F1 and clock F1 in the paper's Table 1, in the order of FUSIONS, and none for the scan network.
THE_PAPERS = ["96.8 / 96.8 / 98.4"] * 2 + ["96.8 / 96.8 / 98.3", "96.7 / 96.7 / 98.1", "95.9 / 95.9 / 97.6", ""]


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
    return [title, *("{:.1f} ({:.1f}–{:.1f})".format(*cell) for cell in cells)]


def paired(title, truth, one, other):
    gain, low, high = interval(lambda a, b: a.mean() - b.mean(), one == truth, other == truth)
    conclusion = "inconclusive" if low <= 0 <= high else "better" if gain > 0 else "worse"
    return title, f"{gain:+.1f} ({low:+.1f} to {high:+.1f})", conclusion


def classified(folder):
    """The drawings, their classes, each fusion's answers, and the table's rows."""
    found = drawings(folder)
    truth, sketches = np.array([CLASSES.index(drawing.label) for drawing in found]), [*map(stage, found)]
    given = {fusion: labels(sketches, fusion) for fusion in FUSIONS}
    rows = [row(title, truth, given[fusion]) for fusion, title in FUSIONS.items()]
    return found, truth, given, [*rows, row("Scan network, as uploaded images", truth, labels(as_scans(found)))]


def worth_of_timing(found, truth, given):
    for fusion in [*FUSIONS][:-1]:
        yield paired(f"{FUSIONS[fusion]}, against no temporal information", truth, given[fusion], given["none"])
    untimed = [stage(replace(d, strokes=tuple(Stroke(s.points) for s in d.strokes))) for d in found]
    yield paired("Real times, against staging by ink length", truth, given["weighted"], labels(untimed))


def real_recordings(found):
    for title, sketches in (("As strokes", [*map(stage, found)]), ("As images, by the scan network", as_scans(found))):
        yield title, f"{np.sum(labels(sketches) == CLASSES.index('clock'))} of {len(found)}"


def main(data):
    found, _, _, rows = classified(data / "quickdraw" / "test")
    beside_the_papers = [[*ours, theirs] for ours, theirs in zip(rows, THE_PAPERS, strict=True)]
    write_table(CARD, [f"{len(found):,} sketches, staged by ink length"], beside_the_papers)
    found, truth, given, rows = classified(data / "quickdraw" / "timed")
    write_table(CARD, [f"{len(found):,} sketches with real times"], rows)
    write_table(CARD, ["Paired difference in accuracy"], worth_of_timing(found, truth, given))
    write_table(CARD, ["Real recordings"], real_recordings(drawings(data / "clocks" / "pen")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
