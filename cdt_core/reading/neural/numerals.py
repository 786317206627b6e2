"""From candidates to numerals, and to doubts about them."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutNumeral, Remove
from cdt_core.clock.elements import Alternative, Face, Numeral, Point
from cdt_core.clock.statements import Doubt
from cdt_core.reading.neural.assignment import Assignment
from cdt_core.reading.neural.candidates import Candidate, Join
from cdt_core.reading.neural.networks import ILLEGIBLE
from cdt_core.reading.neural.tuning import Tuning

_ALTERNATIVES_KEPT = 3
# In log odds: the detector's own grouping is usually right.
_JOIN_COST = 1.0
# A box this many digits too wide may hide a numeral, with about this probability.
_SPARE_DIGITS, _RUN_TOGETHER = 0.6, 0.25


def read_numerals(
    candidates: list[Candidate], joins: list[Join], face: Face, tuning: Tuning
) -> tuple[tuple[Numeral, ...], list[Doubt]]:
    """Ids go up to the number of candidates."""
    if not candidates:
        return (), []
    candidates, assignment = _best_grouping(candidates, joins, face, tuning)
    labels = assignment.labels
    numerals = tuple(
        _numeral(i, candidates[i], labels[i], assignment.confidence(i)) for i in np.flatnonzero(labels).tolist()
    )
    doubts = []
    for rival in assignment.rivals():
        changed = np.flatnonzero(rival.labels != labels).tolist()
        changes = tuple(
            PutNumeral(_numeral(i, candidates[i], rival.labels[i], rival.probability)) if rival.labels[i] else Remove(i)
            for i in changed
        )
        spots = tuple(_centre(candidates[i]) for i in changed)
        values = {
            "read": tuple(_value(labels[i]) for i in changed),
            "other": tuple(_value(rival.labels[i]) for i in changed),
            "near_hours": tuple(map(face.hour_of, spots)),
        }
        doubts.append(
            Doubt(DoubtCode.OTHER_NUMERALS, values, {}, spots, probability=rival.probability, changes=changes)
        )
    return numerals, [*doubts, *_run_together(numerals, face, spare_id=len(candidates))]


def _run_together(numerals: tuple[Numeral, ...], face: Face, spare_id: int) -> Iterator[Doubt]:
    """One numeral is missing, and its neighbour's box is wide enough to hold both."""
    missing = set(range(1, 13)) - {numeral.value for numeral in numerals}
    if len(missing) != 1:
        return
    [value] = missing
    usual = np.median([numeral.width / len(numeral.label) for numeral in numerals])
    beside = [numeral for numeral in numerals if numeral.value in (value % 12 + 1, (value - 2) % 12 + 1)]
    for wide, other in permutations(beside, 2):
        if wide.width > usual * (len(wide.label) + _SPARE_DIGITS):
            hidden = Numeral(spare_id, value, wide.centre.towards(other.centre, wide.width / 3), usual, wide.height)
            values = {"read": wide.value, "hidden": value, "near_hour": face.hour_of(wide.centre)}
            yield Doubt(
                DoubtCode.NUMERALS_RUN_TOGETHER,
                values,
                {},
                (wide.centre,),
                probability=_RUN_TOGETHER,
                changes=(PutNumeral(hidden),),
            )


def _best_grouping(
    pieces: list[Candidate], joins: list[Join], face: Face, tuning: Tuning
) -> tuple[list[Candidate], Assignment]:
    """Take each join that makes the whole dial likelier, as when a wide 10 was boxed as a 1 and a 0."""

    def assign(candidates: list[Candidate]) -> Assignment:
        return Assignment(candidates, np.array([face.angle_of(_centre(one)) for one in candidates]), tuning)

    best, assignment = pieces, assign(pieces)
    while True:
        tries = [
            [one for one in best if one not in pair] + [join.whole]
            for join in joins
            for pair in [[pieces[index] for index in join.pieces]]
            if all(one in best for one in pair)
        ]
        found = min(((grouping, assign(grouping)) for grouping in tries), key=lambda one: one[1].cost, default=None)
        if found is None or found[1].cost + _JOIN_COST > assignment.cost:
            return best, assignment
        best, assignment = found


def _centre(candidate: Candidate) -> Point:
    return Point(*candidate.box.centre.tolist())


def _value(label: int) -> int | None:
    return None if label == ILLEGIBLE else int(label)


def _numeral(index: int, candidate: Candidate, label: int, confidence: float) -> Numeral:
    ranked = np.argsort(-candidate.values)[:_ALTERNATIVES_KEPT]
    alternatives = tuple(Alternative(_value(other), float(candidate.values[other])) for other in ranked)
    width, height = candidate.box.size.tolist()
    return Numeral(
        index, _value(label), _centre(candidate), width, height, confidence, alternatives, candidate.inverted
    )
