"""Measuring the numerals as a whole."""

import cmath
import math
from collections import Counter

from cdt_core.clock.elements import DEGREES_PER_NUMERAL, HOURS, ORIGIN, Face, Numeral, turn_between
from cdt_core.clock.measures import DialMeasures, Spacing
from cdt_core.clock.reading import Reading
from cdt_core.scoring.limits import Limits

MIN_NUMERALS_FOR_SPACING = 4
# Any three numerals run one way or the other, so it takes four to show a direction.
MIN_NUMERALS_FOR_DIRECTION = 4


def measure_dial(reading: Reading, limits: Limits) -> DialMeasures:
    face, ring = reading.face, reading.clockwise()
    counts = Counter(numeral.value for numeral in ring)
    unique = [numeral for numeral in ring if numeral.value in HOURS and counts[numeral.value] == 1]

    forwards, backwards = _longest_rising_run(unique), _longest_rising_run(unique[::-1])
    counter_clockwise = len(backwards) > len(forwards) and len(backwards) >= MIN_NUMERALS_FOR_DIRECTION
    in_order = backwards if counter_clockwise else forwards

    spacing = None
    if len(unique) >= MIN_NUMERALS_FOR_SPACING and len(in_order) == len(unique):
        spacing = _spacing(face, unique, counter_clockwise)
    empty_arc_deg, empty_middle_deg = widest_empty_arc([face.angle_of(numeral.centre) for numeral in ring])
    return DialMeasures(
        count=len(ring),
        omitted=tuple(value for value in HOURS if not counts[value]),
        repeated=tuple(value for value in HOURS for _ in range(counts[value] - 1)),
        beyond_twelve=tuple(sorted(value for value in counts.elements() if value and value > 12)),
        illegible_count=counts[None],
        surplus=tuple(numeral for numeral in ring if numeral not in unique),
        out_of_order=tuple(numeral for numeral in unique if numeral not in in_order),
        misplaced=tuple(numeral for numeral in ring if _is_misplaced(numeral, face, limits)),
        outside=tuple(numeral for numeral in ring if _is_outside(numeral, face, limits)),
        inverted=tuple(numeral for numeral in ring if numeral.inverted),
        counter_clockwise=counter_clockwise,
        spacing=spacing,
        widest_empty_arc_deg=empty_arc_deg,
        empty_arc_middle_deg=empty_middle_deg,
    )


def _is_misplaced(numeral: Numeral, face: Face, limits: Limits) -> bool:
    if numeral.value is None or numeral.value not in HOURS:
        return False
    return abs(face.offset_of(numeral.centre, numeral.value)) > limits.mild_offset_deg


def _is_outside(numeral: Numeral, face: Face, limits: Limits) -> bool:
    return face.kind != "absent" and ORIGIN.distance_to(face.to_round_dial(numeral.centre)) > limits.outside_radius


def _gaps_deg(angles_deg: list[float]) -> list[float]:
    """Clockwise from each angle to the next, and from the last to the first."""
    following = angles_deg[1:] + angles_deg[:1]
    return [(after - before) % 360 for before, after in zip(angles_deg, following, strict=True)]


def widest_empty_arc(angles_deg: list[float]) -> tuple[float, float]:
    """Its width and its middle, in degrees, from the numerals' angles in clockwise order."""
    if not angles_deg:
        return 360.0, 0.0
    gaps_deg = _gaps_deg(angles_deg) if len(angles_deg) > 1 else [360.0]
    width_deg, start_deg = max(zip(gaps_deg, angles_deg, strict=True))
    return width_deg, (start_deg + width_deg / 2) % 360


def _spacing(face: Face, ring: list[Numeral], counter_clockwise: bool) -> Spacing:
    step_deg = -DEGREES_PER_NUMERAL if counter_clockwise else DEGREES_PER_NUMERAL
    drawn_deg = [face.angle_of(numeral.centre) for numeral in ring]
    due_deg = [step_deg * (numeral.value or 0) for numeral in ring]
    stretches = [drawn / due for drawn, due in zip(_gaps_deg(drawn_deg), _gaps_deg(due_deg), strict=True)]
    offsets_deg = [turn_between(due, drawn) for drawn, due in zip(drawn_deg, due_deg, strict=True)]
    turn_deg = _circular_mean_deg(offsets_deg)
    return Spacing(
        max_offset_deg=max(map(abs, offsets_deg)),
        max_displacement_deg=max(abs(turn_between(turn_deg, offset)) for offset in offsets_deg),
        widest_gap_deg=DEGREES_PER_NUMERAL * max(stretches),
        turn_deg=abs(turn_deg),
    )


def _circular_mean_deg(angles_deg: list[float]) -> float:
    return math.degrees(cmath.phase(sum(cmath.rect(1, math.radians(angle)) for angle in angles_deg)))


def _longest_rising_run(ring: list[Numeral]) -> list[Numeral]:
    """The most numerals whose values rise, skipping any others and starting anywhere on the ring."""
    longest: list[Numeral] = []
    for start in range(len(ring)):
        runs: list[list[Numeral]] = []  # the longest that ends at each numeral so far
        for numeral in ring[start:] + ring[:start]:
            lower = [run for run in runs if (run[-1].value or 0) < (numeral.value or 0)]
            runs.append([*max(lower, key=len, default=[]), numeral])
        longest = max(longest, *runs, key=len)
        if len(longest) == len(ring):
            break
    return longest
