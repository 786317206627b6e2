"""Whether one wrong numeral on a good real dial is noticed: `python -m benchmarks.edited_dials DATA`."""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

import cdt_core
from benchmarks.tables import write_table
from cdt_core.batch.workers import use_one_thread
from cdt_core.drawing.polyline import xy
from cdt_core.drawing.process import stroke_roles
from cdt_core.drawing.raster import draw_page
from tests.clocks import encoded, values_of


def edits(case, rng):
    """One numeral removed, replaced by a copy of another or of the one before it, or joined by a copy further in."""
    owned = list(zip(case.pen.strokes, stroke_roles(case.pen, case.reading), strict=True))
    numerals = case.reading.numerals
    victim, other = (numerals[index] for index in rng.choice(12, 2, replace=False))
    before = next(numeral for numeral in numerals if numeral.value % 12 + 1 == victim.value)
    rest = [stroke.points for stroke, role in owned if role.numeral_id != victim.id]
    inwards = victim.centre.towards(case.reading.face.centre, 0.3 * case.reading.face.radius)

    def copy(numeral, to):
        return [stroke.points - xy(numeral.centre) + xy(to) for stroke, role in owned if role.numeral_id == numeral.id]

    if copy(other, inwards) and copy(before, inwards) and len(rest) < len(owned):
        yield "Removed", rest
        yield "Replaced by any other", rest + copy(other, victim.centre)
        yield "Replaced by the one before it", rest + copy(before, victim.centre)
        yield "Added inside the ring", case.pen.lines() + copy(other, inwards)


def main(folder):
    use_one_thread()
    rng, outcomes = np.random.default_rng(1), defaultdict(Counter)
    with (folder / "labels.csv").open() as file:
        good = [row for row in csv.DictReader(file) if (row["kind"], row["verdict"]) == ("pen", "pass")]
    for row in good:
        case = cdt_core.score(folder / row["file"], time=row["time"])
        for kind, lines in edits(case, rng) if values_of(case) == [*range(1, 13)] else ():
            edited = cdt_core.score(encoded(draw_page(lines, 512, rng.uniform(2.5, 6))), time=row["time"])
            outcomes[kind]["failed" if not edited.passed else "flagged" if edited.needs_review else "missed"] += 1
    rows = [[kind, seen.total(), seen["failed"], seen["flagged"], seen["missed"]] for kind, seen in outcomes.items()]
    write_table("docs/evaluation.md", ["One numeral"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "clocks")
