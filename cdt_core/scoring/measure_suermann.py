"""The measures of Suermann et al., section 4: position boxes, symmetry, neighbours' distances and hand angles."""

import statistics
from itertools import permutations

from cdt_core.clock.elements import DEGREES_PER_NUMERAL, HOURS, Point, turn_between
from cdt_core.clock.measures import SuermannMeasures
from cdt_core.clock.paper_boxes import in_box
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime

Line = tuple[Point, Point]
MIN_NUMERALS_FOR_VARIATION = 3


def measure_suermann(reading: Reading, time: ClockTime) -> SuermannMeasures:
    vertical, horizontal = symmetry_lines(reading) or (None, None)
    boxed = {
        numeral.value
        for numeral in reading.numerals
        if numeral.value in HOURS and in_box(numeral.value or 0, reading.face.to_dial(numeral.centre))
    }
    return SuermannMeasures(
        in_box_count=len(boxed),
        vertical_line=vertical,
        horizontal_line=horizontal,
        vertical_tilt_deg=_tilt_deg(vertical, due_deg=0),
        horizontal_tilt_deg=_tilt_deg(horizontal, due_deg=90),
        spacing_variation=_spacing_variation(reading),
        hand_errors_deg=_hand_errors_deg(reading, time),
    )


def symmetry_lines(reading: Reading) -> tuple[Line, Line] | None:
    """From the topmost to the bottommost numeral, and from the leftmost to the rightmost."""
    if len(reading.numerals) < 2:
        return None
    downwards = sorted((numeral.centre for numeral in reading.numerals), key=lambda point: point.y)
    across = sorted(downwards, key=lambda point: point.x)
    return (downwards[0], downwards[-1]), (across[0], across[-1])


def nearest_neighbours(reading: Reading) -> list[Line]:
    """Each numeral paired with its two nearest."""
    centres = [numeral.centre for numeral in reading.numerals]
    return [(centre, other) for centre in centres for other in sorted(centres, key=centre.distance_to)[1:3]]


def _tilt_deg(line: Line | None, due_deg: float) -> float | None:
    return abs(turn_between(due_deg, line[0].bearing_to(line[1]), 180)) if line else None


def _spacing_variation(reading: Reading) -> float | None:
    """The coefficient of variation of the distances between neighbours."""
    distances = [one.distance_to(other) for one, other in nearest_neighbours(reading)]
    if len(reading.numerals) < MIN_NUMERALS_FOR_VARIATION or not any(distances):
        return None
    return statistics.pstdev(distances) / statistics.fmean(distances)


def _hand_errors_deg(reading: Reading, time: ClockTime) -> tuple[float, float] | None:
    """Of the hour and the minute hand, taking the pair of hands whose worse error is least."""
    hour_deg, minute_deg = reference_deg(reading, time.hour), reference_deg(reading, time.minute_place)
    errors = [
        (abs(turn_between(hour_deg, hour.angle)), abs(turn_between(minute_deg, minute.angle)))
        for hour, minute in permutations(reading.hands, 2)
    ]
    return min(errors, key=max, default=None)


def reference_deg(reading: Reading, place: float) -> float:
    """The bearing of the numeral as drawn, or of its place on an even dial if it was not drawn."""
    even_deg = DEGREES_PER_NUMERAL * place
    drawn_deg = [reading.face.centre.bearing_to(one.centre) for one in reading.numerals if one.value == place]
    return min(drawn_deg, key=lambda angle: abs(turn_between(angle, even_deg)), default=even_deg)
