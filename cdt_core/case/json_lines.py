"""The parts of a result as plain data, in dial coordinates. Programs rely on these fields: add, but never change."""

from dataclasses import asdict
from typing import Any

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.corrections import Correction, target_of
from cdt_core.clock.elements import Face, Hand, Numeral, Point
from cdt_core.clock.opinion import Opinions
from cdt_core.clock.other_scales import ScaleTotal, totals
from cdt_core.clock.process import ProcessMeasures
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Criterion, Doubt, Fault
from cdt_core.clock.visit import SignOff
from cdt_core.wording.criteria import criterion_detail, criterion_name
from cdt_core.wording.faults import fault_text
from cdt_core.wording.remarks import finding_text, note_text, review_reason_text

Line = dict[str, Any]


def unreadable_fields(error: str) -> Line:
    fields: Line = {"status": "unreadable", "error": error, "score": None, "passed": None, "reading_complete": False}
    of_the_review = ("review_reasons", "review_codes", "review_spots", "notes")
    of_the_clock = ("numerals", "hands", "criteria", "findings", "finding_codes", "faults", "fault_codes")
    fields |= {"score_range": None, "time_shown": None, "opinions": {}}
    return fields | {name: [] for name in (*of_the_review, *of_the_clock)}


def review_fields(reasons: tuple[Doubt, ...], face: Face) -> Line:
    return {
        "review_reasons": [review_reason_text(reason) for reason in reasons],
        "review_codes": [str(reason.code) for reason in reasons],
        "review_spots": [_on_dial(reason.spot, face) if reason.spot else None for reason in reasons],
    }


def signature_fields(sign_off: SignOff | None) -> Line:
    signed_at = sign_off.signed_at if sign_off else None
    return {"signed_by": (sign_off and sign_off.signed_by) or None, "signed_at": signed_at and signed_at.isoformat()}


def reading_fields(reading: Reading, corrections: tuple[Correction, ...]) -> Line:
    corrected_ids = set(map(target_of, corrections))
    return {
        "reader": reading.reader,
        "numerals": [_numeral(numeral, reading.face, numeral.id in corrected_ids) for numeral in reading.clockwise()],
        "hands": [_hand(hand, reading) for hand in sorted(reading.hands, key=lambda hand: hand.length)],
        "notes": [note_text(note) for note in reading.notes],
    }


def assessment_fields(assessment: Assessment) -> Line:
    return {
        "criteria": [_criterion(criterion) for criterion in assessment.criteria],
        "faults": [_fault(fault) for fault in assessment.faults],
        "fault_codes": [str(fault.code) for fault in assessment.faults if fault.sure],
        "time_shown": str(assessment.time_shown) if assessment.time_shown else None,
        "findings": [finding_text(finding) for finding in assessment.findings],
        "finding_codes": [str(finding.code) for finding in assessment.findings],
        "reading_complete": assessment.reading_complete,
        "measures": dict(assessment.measures),
        "other_scales": {total.code: _scale(total) for total in totals(assessment.other_scales)},
    }


def opinions_field(opinions: Opinions) -> Line:
    lines: Line = {}
    for name, opinion in opinions.items():
        lines[name] = {"score": opinion.score, "pass_probability": opinion.pass_probability}
        if opinion.error:
            lines[name]["error"] = opinion.error
    return lines


def process_field(process: ProcessMeasures | None) -> Line | None:
    return asdict(process) | {"numeral_order": list(process.numeral_order)} if process else None


def _on_dial(point: Point, face: Face) -> Line:
    dial = face.to_dial(point)
    return {"x": round(dial.x, 3), "y": round(dial.y, 3)}


def _numeral(numeral: Numeral, face: Face, corrected: bool) -> Line:
    return {
        "value": numeral.value,
        **_on_dial(numeral.centre, face),
        "confidence": round(numeral.confidence, 3),
        "value_by_shape": numeral.value_by_shape,
        "corrected": corrected,
    }


def _hand(hand: Hand, reading: Reading) -> Line:
    return {
        "angle": round(hand.angle, 1) % 360,
        "length": round(hand.length / reading.face.radius, 3),
        "points_at": reading.points_at(hand),
    }


def _criterion(criterion: Criterion) -> Line:
    return {
        "code": str(criterion.code),
        "name": criterion_name(criterion),
        "outcome": criterion.outcome,
        "detail": criterion_detail(criterion),
    }


def _fault(fault: Fault) -> Line:
    numerals = sorted({value for value in fault.numerals if value})
    return {
        "code": str(fault.code),
        "text": fault_text(fault),
        "sure": fault.sure,
        "numerals": numerals,
        "added": fault.added,
    }


def _scale(total: ScaleTotal) -> Line:
    return {
        "points": total.points,
        "points_range": list(total.points_range) if total.points_range else None,
        "out_of": total.out_of,
        "items": {item.code: item.points for item in total.items},
        "usual_time": str(total.usual_time),
    }
