"""A result as plain data, in dial coordinates. Programs rely on these fields: add to them, never change them."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from cdt_core.clock.assessment import DIRECTION, describe_score, headline, meaning
from cdt_core.clock.elements import Point

if TYPE_CHECKING:
    from cdt_core.case.case import Case, Unreadable


def unreadable_line(result: Unreadable) -> dict[str, Any]:
    empty: dict[str, Any] = {"review_reasons": [], "numerals": [], "hands": [], "criteria": []}
    return (
        asdict(result.origin) | {"status": "unreadable", "error": result.error, "score": None, "passed": None} | empty
    )


def case_line(case: Case) -> dict[str, Any]:
    reading, assessment = case.reading, case.assessment
    reasons = assessment.review_reasons if case.needs_review else ()

    def on_dial(point: Point) -> dict[str, float]:
        return {axis: round(value, 3) for axis, value in asdict(reading.face.to_dial(point)).items()}

    return asdict(case.origin) | {
        "status": "needs_review" if case.needs_review else "scored",
        "score": case.score,
        "passed": case.passed,
        "direction": DIRECTION,
        "main_reason": case.main_reason,
        "review_reasons": [reason.text for reason in reasons],
        "review_spots": [on_dial(reason.spot) if reason.spot else None for reason in reasons],
        "time": str(case.settings.time),
        "scheme": case.settings.scheme,
        "reader": reading.reader,
        "machine_score": case.machine_assessment.score,
        "corrections": len(case.corrections),
        "confirmed": case.sign_off is not None,
        "numerals": [
            {
                "value": n.value,
                **on_dial(n.centre),
                "confidence": round(n.confidence, 3),
                "value_by_shape": n.value_by_shape,
            }
            for n in reading.clockwise()
        ],
        "hands": [
            {
                "angle": round(hand.angle, 1) % 360,
                "length": round(hand.length / reading.face.radius, 3),
                "points_at": reading.points_at(hand),
            }
            for hand in sorted(reading.hands, key=lambda hand: hand.length)
        ],
        "criteria": [asdict(criterion) for criterion in assessment.criteria],
        "findings": list(assessment.findings),
        "notes": list(reading.notes),
        "process": asdict(case.process) | {"numeral_order": list(case.process.numeral_order)} if case.process else None,
        "versions": case.versions,
    }


def summary(line: dict[str, Any]) -> str:
    """A line in words, for people."""
    if line["status"] == "unreadable":
        return f"Unreadable. {line['error']}"
    score, flagged = line["score"], line["status"] == "needs_review"
    verdict = f"{headline(score, flagged)}. {describe_score(score)}, for {line['time']}."
    reasons = [f"Review: {reason}" for reason in line["review_reasons"]]
    return "\n".join(
        [verdict, line["main_reason"], *reasons, *line["findings"], *line["notes"], meaning(score, flagged)]
    )
