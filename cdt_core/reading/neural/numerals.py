"""From candidates to numerals, and to doubts about them."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import Correction, PutNumeral, Remove
from cdt_core.clock.elements import HOURS, Alternative, Face, Numeral, Point, is_whole_dial, neighbours_of
from cdt_core.clock.reading import other_numerals_doubt
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.drawing import Ints
from cdt_core.reading.neural.assignment import Assignment, Rival
from cdt_core.reading.neural.candidates import Candidate, Regrouping
from cdt_core.reading.neural.expectations import CLOCKWISE, COUNTER_CLOCKWISE, by_counting, by_usual_place
from cdt_core.reading.neural.networks import ILLEGIBLE, NOT_A_NUMERAL
from cdt_core.reading.neural.tuning import Tuning

_ALTERNATIVES_KEPT = 3
# In log odds: the detector's own grouping is usually right.
_REGROUPING_COST = 1.0
# A box this many digits too wide may hide a numeral, with about this probability.
_SPARE_DIGITS, _RUN_TOGETHER = 0.6, 0.25
# A numeral is unclear if its shape gives no value this probability.
_UNCLEAR = 0.5
_MIN_FOR_A_SCRIPT, _MIN_ILLEGIBLE_SHARE, _MIN_UNCLEAR_SHARE = 6, 0.15, 0.3


def read_numerals(
    candidates: list[Candidate], regroupings: list[Regrouping], face: Face, tuning: Tuning
) -> tuple[tuple[Numeral, ...], list[Doubt]]:
    """The numerals, and a doubt for each other plausible reading. Ids go up to twice the number of candidates."""
    if not candidates:
        return (), []
    candidates, assignment = _best_grouping(candidates, regroupings, face, tuning)
    numerals = []
    for index, label in enumerate(assignment.labels.tolist()):
        if label != NOT_A_NUMERAL:
            numerals.append(_numeral(index, candidates[index], label, assignment.confidence(index)))
    doubts = [_other_numerals(rival, assignment.labels, candidates, face) for rival in assignment.rivals()]
    doubts += _run_together(numerals, face, spare_id=len(candidates))
    doubts += _unclear_dial(numerals, candidates)
    return tuple(numerals), doubts


def _other_numerals(rival: Rival, labels: Ints, candidates: list[Candidate], face: Face) -> Doubt:
    changed = np.flatnonzero(rival.labels != labels).tolist()
    changes: list[Correction] = []
    for index in changed:
        if rival.labels[index] == NOT_A_NUMERAL:
            changes.append(Remove(index))
        else:
            changes.append(PutNumeral(_numeral(index, candidates[index], rival.labels[index], rival.probability)))
    marks = [(_centre(candidates[index]), _value(labels[index]), _value(rival.labels[index])) for index in changed]
    return other_numerals_doubt(face, marks, tuple(changes), rival.probability)


def _unclear_dial(numerals: list[Numeral], candidates: list[Candidate]) -> Iterator[Doubt]:
    """Many marks that look like no value, or like several, may be another script's numerals."""
    if len(numerals) < _MIN_FOR_A_SCRIPT or is_whole_dial(numerals):
        return
    by_shape = np.stack([candidates[numeral.id].values for numeral in numerals])
    if by_shape[:, ILLEGIBLE].mean() >= _MIN_ILLEGIBLE_SHARE:
        yield Doubt(DoubtCode.OTHER_SCRIPT)
    elif np.mean(by_shape.max(axis=1) < _UNCLEAR) >= _MIN_UNCLEAR_SHARE:
        yield Doubt(DoubtCode.UNCLEAR_NUMERALS)


def _run_together(numerals: list[Numeral], face: Face, spare_id: int) -> Iterator[Doubt]:
    """One numeral is missing, and its neighbour's box is wide enough to hold both."""
    missing = set(HOURS) - {numeral.value for numeral in numerals}
    if len(missing) != 1:
        return
    [value] = missing
    usual = np.median([numeral.width / len(numeral.label) for numeral in numerals])
    beside = [numeral for numeral in numerals if numeral.value in neighbours_of(value)]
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
    pieces: list[Candidate], regroupings: list[Regrouping], face: Face, tuning: Tuning
) -> tuple[list[Candidate], Assignment]:
    """Take each regrouping that makes the whole dial likelier."""

    def regrouped(candidates: list[Candidate]) -> Iterator[list[Candidate]]:
        for regrouping in regroupings:
            if all(one in candidates for one in regrouping.before):
                yield [*(one for one in candidates if one not in regrouping.before), *regrouping.after]

    best, best_assignment = pieces, _assigned(pieces, face, tuning)
    while groupings := list(regrouped(best)):
        assignments = [_assigned(grouping, face, tuning) for grouping in groupings]
        cheapest = int(np.argmin([assignment.cost for assignment in assignments]))
        if assignments[cheapest].cost + _REGROUPING_COST > best_assignment.cost:
            break
        best, best_assignment = groupings[cheapest], assignments[cheapest]
    return best, best_assignment


def _assigned(candidates: list[Candidate], face: Face, tuning: Tuning) -> Assignment:
    """Numerals are expected in their usual places, unless counting along the dial explains them far better."""
    angles_deg = np.array([face.angle_of(_centre(one)) for one in candidates])
    presence, values = np.array([one.presence for one in candidates]), np.stack([one.values for one in candidates])
    usual = Assignment(candidates, by_usual_place(angles_deg), tuning)
    counted = [
        Assignment(candidates, by_counting(angles_deg, presence, values, direction), tuning)
        for direction in (CLOCKWISE, COUNTER_CLOCKWISE)
    ]
    best = min(counted, key=lambda assignment: assignment.cost)
    return best if best.cost + tuning.counting_cost < usual.cost else usual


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
