"""The points of Suermann et al., reconstructed: the paper gives the limits, the authors' app the points."""

import math
import statistics
from dataclasses import dataclass
from itertools import permutations

from cdt_core.clock.assessment import Assessment, Criterion, Outcome
from cdt_core.clock.elements import Point, turn_between
from cdt_core.clock.paper_boxes import in_box
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.limits import Grades, Limits

_FEWEST_POINTS = {1: 33, 2: 22, 3: 18, 4: 14, 5: 10, 6: 0}
_BEST_SCORE_WITH_HANDS: dict[Outcome, int] = {"met": 1, "minor": 2, "failed": 3}
_GRADE_WORDS = {"met": "perfect", "minor": "okay", "failed": "outside the limits"}


@dataclass(frozen=True)
class _Earned:
    points: int
    criterion: Criterion


def assess(reading: Reading, time: ClockTime, limits: Limits) -> Assessment:
    on_dial = [(n.value, reading.face.to_dial(n.centre)) for n in reading.numerals if n.value and n.value <= 12]
    vertical, horizontal = symmetry_lines(reading) or (None, None)
    earned = [
        _count("Numerals found", len({value for value, _ in on_dial}), "were found"),
        _count("Numerals in their box", len({value for value, at in on_dial if in_box(value, at)}), "lie in their box"),
        _graded(
            "Vertical symmetry",
            _tilt(vertical, 0),
            limits.vertical_tilt_deg,
            (4, 2),
            "The line from the topmost to the bottommost numeral tilts by",
            "°",
        ),
        _graded(
            "Horizontal symmetry",
            _tilt(horizontal, 90),
            limits.horizontal_tilt_deg,
            (4, 2),
            "The line from the leftmost to the rightmost numeral tilts by",
            "°",
        ),
        _graded(
            "Even spacing",
            _variation(reading),
            limits.spacing_variation,
            (5, 3),
            "Distances between neighbouring numerals have a variation coefficient of",
            "",
        ),
    ]
    points = sum(one.points for one in earned)
    by_points = min(score for score, fewest in _FEWEST_POINTS.items() if points >= fewest)
    hands = _hands(reading, time, limits.hand_angle_deg)
    score = max(by_points, _BEST_SCORE_WITH_HANDS[hands.outcome])
    total = Criterion(
        "Total points",
        "met" if by_points == 1 else "minor" if by_points == 2 else "failed",
        f"The dial earns {points} of 37 points. Scores 1 to 5 need 33, 22, 18, 14 and 10.",
    )
    reason = hands.detail if score > by_points else total.detail
    return Assessment("suermann", time, score, reason, (*(one.criterion for one in earned), total, hands))


def symmetry_lines(reading: Reading) -> tuple[tuple[Point, Point], tuple[Point, Point]] | None:
    """From the topmost to the bottommost numeral, and from the leftmost to the rightmost."""
    if len(reading.numerals) < 2:
        return None
    downwards = sorted((numeral.centre for numeral in reading.numerals), key=lambda point: point.y)
    across = sorted(downwards, key=lambda point: point.x)
    return (downwards[0], downwards[-1]), (across[0], across[-1])


def nearest_neighbours(reading: Reading) -> list[tuple[Point, Point]]:
    """Each numeral paired with its two nearest."""
    centres = [numeral.centre for numeral in reading.numerals]
    return [(centre, other) for centre in centres for other in sorted(centres, key=centre.distance_to)[1:3]]


def _tilt(line: tuple[Point, Point] | None, due: float) -> float | None:
    return abs(turn_between(due, line[0].bearing_to(line[1]), 180)) if line else None


def _variation(reading: Reading) -> float | None:
    distances = [a.distance_to(b) for a, b in nearest_neighbours(reading)]
    return statistics.pstdev(distances) / statistics.fmean(distances) if len(distances) > 2 and any(distances) else None


def _grade(measure: float, grades: Grades) -> Outcome:
    return "met" if measure <= grades.perfect else "minor" if measure <= grades.okay else "failed"


def _count(name: str, count: int, verb: str) -> _Earned:
    outcome: Outcome = "met" if count == 12 else "minor" if count >= 9 else "failed"
    return _Earned(count, Criterion(name, outcome, f"{count} of the 12 numerals {verb}, for a point each."))


def _graded(name: str, measure: float | None, grades: Grades, worth: tuple[int, int], what: str, unit: str) -> _Earned:
    if measure is None:
        return _Earned(0, Criterion(name, "not_applicable", "There are too few numerals to measure: 0 points."))
    outcome = _grade(measure, grades)
    points = {"met": worth[0], "minor": worth[1]}.get(outcome, 0)
    detail = (
        f"{what} {measure:.{1 if unit else 3}f}{unit} (perfect up to {grades.perfect:g}{unit}, okay up to "
        f"{grades.okay:g}{unit}): {points} of {worth[0]} points."
    )
    return _Earned(points, Criterion(name, outcome, detail))


def _hands(reading: Reading, time: ClockTime, grades: Grades) -> Criterion:
    if len(reading.hands) < 2:
        return Criterion("Hands", "failed", f"Hands found: {len(reading.hands)} of 2, so the score is 3 at best.")

    def reference(place: float) -> float:
        drawn = [reading.face.centre.bearing_to(n.centre) for n in reading.numerals if n.value == place]
        return min(drawn, key=lambda angle: abs(turn_between(angle, 30 * place)), default=30 * place)

    due = reference(time.hour), reference(time.minute_place)
    errors = min(
        (
            [math.fabs(turn_between(angle, hand.angle)) for angle, hand in zip(due, pair, strict=True)]
            for pair in permutations(reading.hands, 2)
        ),
        key=max,
    )
    outcome = _grade(max(errors), grades)
    detail = (
        f"The hands are {errors[0]:.0f}° and {errors[1]:.0f}° from {time} (perfect up to {grades.perfect:g}°, okay up "
        f"to {grades.okay:g}°): {_GRADE_WORDS[outcome]}, so the score is {_BEST_SCORE_WITH_HANDS[outcome]} at best."
    )
    return Criterion("Hands", outcome, detail)
