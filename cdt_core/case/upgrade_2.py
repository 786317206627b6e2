"""From format 2 to format 3, and what an earlier format did not store."""

from dataclasses import replace

from cdt_core.case import format_2, format_3
from cdt_core.case.case import Case
from cdt_core.clock.assessment import Assessment
from cdt_core.clock.reading import Reading, Rim
from cdt_core.scoring.faults import faults_of


def upgrade(old: format_2.Clock) -> format_3.Clock:
    """Its faults are left empty, for `completed` to work out."""
    result = old.result
    assessments = {"machine": _assessment(result.machine), "corrected": _assessment(result.corrected)}
    parts = {name: getattr(old, name) for name in format_2.Clock.model_fields}
    parts |= {"reading": dict(old.reading) | {"rim": Rim()}, "result": dict(result) | assessments}
    return format_3.Clock.model_validate(parts)


def _assessment(old: format_2.Assessment) -> dict[str, object]:
    other_scores = {reason.score_otherwise for reason in old.review_reasons if reason.score_otherwise}
    return dict(old) | {
        "other_scales": [dict(item) | {"other_points": ()} for item in old.other_scales],
        "faults": (),
        "other_scores": sorted(other_scores),
        "time_shown": None,
    }


def completed(case: Case) -> Case:
    """An upgraded case, with what its release worked out from the stored result whenever it showed it."""
    return replace(
        case,
        machine_assessment=_completed(case.machine_assessment, case.machine_reading, case),
        assessment=_completed(case.assessment, case.reading, case),
    )


def _completed(stored: Assessment, reading: Reading, case: Case) -> Assessment:
    """Those releases stated every fault, so the record still does."""
    if stored.measures:
        return replace(stored, faults=faults_of(stored, reading))
    # Format 1 has only sentences, and no measures. Where today's rules agree with it, they supply the places.
    today = case.settings.assess(reading)
    agreed = {(one.code, one.outcome): one for one in today.criteria}
    criteria = tuple(agreed.get((one.code, one.outcome), one) for one in stored.criteria)
    return replace(
        stored,
        faults=faults_of(replace(stored, criteria=criteria), reading),
        measures=today.measures,
        other_scales=today.other_scales,
        reading_complete=today.reading_complete,
    )
