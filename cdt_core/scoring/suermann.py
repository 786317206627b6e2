"""The points of Suermann et al., reconstructed: the paper gives the limits, the authors' app the points."""

from dataclasses import dataclass, replace

from cdt_core.clock.codes import CriterionCode, FaultCode
from cdt_core.clock.elements import HOURS, Point
from cdt_core.clock.measures import Measures
from cdt_core.clock.statements import Criterion, Outcome
from cdt_core.scoring.judged import Judged
from cdt_core.scoring.limits import Grades, Limits
from cdt_core.scoring.listed_faults import level_of
from cdt_core.scoring.ruling import SchemeResult

MIN_POINTS_FOR_SCORE = {1: 33, 2: 22, 3: 18, 4: 14, 5: 10, 6: 0}
MAX_POINTS = 37
SYMMETRY_POINTS: dict[Outcome, int] = {"met": 4, "minor": 2, "failed": 0}
SPACING_POINTS: dict[Outcome, int] = {"met": 5, "minor": 3, "failed": 0}
BEST_SCORE_WITH_HANDS: dict[Outcome, int] = {"met": 1, "minor": 2, "failed": 3}
MIN_OKAY_NUMERALS = 9
_OUTCOME_OF_SCORE: dict[int, Outcome] = {1: "met", 2: "minor"}


@dataclass(frozen=True)
class _Earned:
    points: int
    criterion: Criterion


def score(measures: Measures, limits: Limits, judged: Judged | None = None) -> SchemeResult:
    """By the points alone, or with the criteria that a clinician has `judged` in the place of theirs."""
    found = measures.suermann
    earned = [
        _point_each(CriterionCode.NUMERALS_FOUND, len(HOURS) - len(measures.dial.omitted)),
        _point_each(CriterionCode.NUMERALS_IN_THEIR_BOX, found.in_box_count),
        _symmetry(
            CriterionCode.VERTICAL_SYMMETRY, found.vertical_tilt_deg, found.vertical_line, limits.vertical_tilt_deg
        ),
        _symmetry(
            CriterionCode.HORIZONTAL_SYMMETRY,
            found.horizontal_tilt_deg,
            found.horizontal_line,
            limits.horizontal_tilt_deg,
        ),
        _even_spacing(found.spacing_variation, limits.spacing_variation),
    ]
    hands = _hands(measures, limits.hand_angle_deg)
    other = None
    if judged:
        earned = [_as_judged(one, judged) for one in earned]
        hands = judged.criteria.get(hands.code, hands)
        other = judged.criteria.get(CriterionCode.NO_OTHER_FAULT)
    points = sum(one.points for one in earned)
    by_points = score_for(points)
    total = Criterion(
        CriterionCode.TOTAL_POINTS,
        {"points": points},
        {"max_points": MAX_POINTS, "min_points_by_score": tuple(MIN_POINTS_FOR_SCORE.values())[:-1]},
        outcome=_OUTCOME_OF_SCORE.get(by_points, "failed"),
    )
    best_scores = {total.code: by_points, hands.code: BEST_SCORE_WITH_HANDS[hands.outcome]}
    criteria = [*(one.criterion for one in earned), total, hands]
    if other:
        best_scores[other.code] = int(level_of(other))
        criteria.append(other)
    decided_by = max(best_scores, key=best_scores.__getitem__)
    return SchemeResult(best_scores[decided_by], decided_by, tuple(criteria))


def _as_judged(earned: _Earned, judged: Judged) -> _Earned:
    criterion = judged.criteria.get(earned.criterion.code)
    if criterion is None:
        return earned
    if criterion.code == CriterionCode.NUMERALS_FOUND:
        omitted = [fault for fault in judged.faults if fault.code == FaultCode.OMITTED_NUMERALS]
        points = len(HOURS) - sum(len(fault.numerals) for fault in omitted)
    elif criterion.code == CriterionCode.EVEN_SPACING:
        points = SPACING_POINTS[criterion.outcome]
    else:  # these can only be struck out
        points = int(criterion.number("max_points"))
    return _Earned(points, replace(criterion, values={**criterion.values, "points": points}))


def score_for(points: int) -> int:
    return min(score for score, needed in MIN_POINTS_FOR_SCORE.items() if points >= needed)


def _grade(measure: float, grades: Grades) -> Outcome:
    if measure <= grades.perfect:
        return "met"
    return "minor" if measure <= grades.okay else "failed"


def _point_each(code: CriterionCode, count: int) -> _Earned:
    outcome: Outcome = "failed"
    if count == len(HOURS):
        outcome = "met"
    elif count >= MIN_OKAY_NUMERALS:
        outcome = "minor"
    return _Earned(count, Criterion(code, {"points": count}, {"max_points": len(HOURS)}, outcome=outcome))


def _symmetry(code: CriterionCode, tilt_deg: float | None, line: tuple[Point, Point] | None, grades: Grades) -> _Earned:
    if tilt_deg is None or line is None:
        return _Earned(0, Criterion(code, outcome="not_applicable"))
    outcome = _grade(tilt_deg, grades)
    points = SYMMETRY_POINTS[outcome]
    limits = {"perfect_deg": grades.perfect, "okay_deg": grades.okay, "max_points": SYMMETRY_POINTS["met"]}
    return _Earned(points, Criterion(code, {"tilt_deg": tilt_deg, "points": points}, limits, line, outcome=outcome))


def _even_spacing(variation: float | None, grades: Grades) -> _Earned:
    code = CriterionCode.EVEN_SPACING
    if variation is None:
        return _Earned(0, Criterion(code, outcome="not_applicable"))
    outcome = _grade(variation, grades)
    points = SPACING_POINTS[outcome]
    limits = {"perfect": grades.perfect, "okay": grades.okay, "max_points": SPACING_POINTS["met"]}
    return _Earned(points, Criterion(code, {"variation": variation, "points": points}, limits, outcome=outcome))


def _hands(measures: Measures, grades: Grades) -> Criterion:
    errors_deg, time = measures.suermann.hand_errors_deg, measures.time
    outcome: Outcome = _grade(max(errors_deg), grades) if errors_deg else "failed"
    values = {
        "hand_count": measures.hands.count,
        "hour_error_deg": errors_deg[0] if errors_deg else None,
        "minute_error_deg": errors_deg[1] if errors_deg else None,
        "best_score": BEST_SCORE_WITH_HANDS[outcome],
    }
    limits = {"hour": time.hour, "minute": time.minute, "perfect_deg": grades.perfect, "okay_deg": grades.okay}
    tips = tuple(aim.hand.tip for aim in measures.hands.aims)
    return Criterion(CriterionCode.HANDS, values, limits, tips, outcome=outcome)
