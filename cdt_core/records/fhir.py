"""A result as a FHIR R4 Observation.

We found no LOINC code for a Shulman score, so it and its criteria are coded in the project's own systems.
"""

import datetime
import re
import uuid
from typing import Any

from cdt_core.case.case import Case
from cdt_core.clock.scale import Verdict
from cdt_core.records.identity import stable_id
from cdt_core.records.options import RecordOptions
from cdt_core.wording.criteria import criterion_detail, criterion_name
from cdt_core.wording.faults import fault_text
from cdt_core.wording.other_scales import scale_name, scale_points
from cdt_core.wording.remarks import finding_text
from cdt_core.wording.review import cautions_in_words, conditions_in_words, status_in_words
from cdt_core.wording.verdict import INTENDED_USE, VERDICT_WORDS, meaning

SYSTEM = "urn:cdt-dashboard"
_CATEGORIES = "http://terminology.hl7.org/CodeSystem/observation-category"
_INTERPRETATIONS = "http://terminology.hl7.org/CodeSystem/v3-ObservationInterpretation"
_STANDARD_VERDICTS = {
    Verdict.PASS: {"code": "N", "display": "Normal"},
    Verdict.FAIL: {"code": "A", "display": "Abnormal"},
    Verdict.NEEDS_REVIEW: {"code": "IND", "display": "Indeterminate"},
}
_TASK_WORDS = {"command": "Drawn to command", "copy": "Copied from a model"}
_PATIENT_RESOURCE = re.compile(r"(https?://\S+/)?Patient/[A-Za-z0-9.-]{1,64}")


def filing_warning(case: Case) -> str:
    """Why a server could not file this Observation, or could not update it later, if that is known."""
    if case.sign_off and not case.visit.patient_reference.strip():
        return "This final record has no patient reference, so a FHIR server cannot file it under anyone."
    if stable_id(case) is None:
        return (
            "This record of no attempt lacks a patient reference or a date, so a FHIR server files each export of it "
            "as a new result."
        )
    return ""


def observation(case: Case, options: RecordOptions = RecordOptions()) -> dict[str, Any]:
    assessment, visit, scheme = case.stated, case.visit, case.settings.scheme
    verdict = VERDICT_WORDS[case.verdict]
    notes = [
        f"{verdict}. {case.score_in_words}. {case.main_reason} {meaning(case.score, case.needs_review)}",
        f"The machine's own reading scored {case.machine_assessment.score}.",
        *cautions_in_words(assessment),
        *(f"Correction: {words}" for words in case.changes_in_words),
        # A criterion that the clinician judged no longer tells its faults.
        *(f"Fault: {fault_text(fault)}" for fault in case.sure_faults if case.judgements),
        *map(finding_text, assessment.findings),
        "; ".join(f"{name}: {value}" for name, value in conditions_in_words(case.conditions).items()),
        status_in_words(assessment, case.sign_off) if case.sign_off and case.sign_off.signed_at else "",
        case.sign_off.reason if case.sign_off else "",
        visit.notes,
        f"The clinician's note on the visit: {visit.edited_note.text}" if visit.edited_note else "",
        INTENDED_USE,
        *(
            f"{scale_name(total)}, unofficial (higher is better): {scale_points(total, case.settings.time)}."
            for total in options.chosen_scales(case)
        ),
        options.why_no_scales(case) or options.why_no_headline(case),
        case.limits_caution,
        filing_warning(case),
        "" if visit.date else "This test is undated. The time at which it was issued is not when it was drawn.",
    ]
    interpretation = concept("verdict", case.verdict, verdict)
    interpretation["coding"].append({"system": _INTERPRETATIONS, **_STANDARD_VERDICTS[case.verdict]})
    signed_at = case.sign_off.signed_at if case.sign_off else None
    return {
        "resourceType": "Observation",
        # A duplicate does less harm than a shared identifier, which would overwrite another patient's result.
        "identifier": [{"system": f"{SYSTEM}:clock", "value": stable_id(case) or uuid.uuid4().hex}],
        "status": _status(case),
        "category": [
            {"coding": [{"system": _CATEGORIES, "code": "survey", "display": "Survey"}]},
            concept("task", visit.task, _TASK_WORDS[visit.task]),
        ],
        "code": concept(
            "observation", assessment.scale.code, "Clock Drawing Test, Shulman score (1 is best, 6 is worst)"
        ),
        **_about(case, options.checked_identifier_system()),
        "issued": (signed_at or datetime.datetime.now().astimezone()).isoformat(timespec="seconds"),
        "valueInteger": case.score,
        "interpretation": [interpretation],
        "note": [{"text": _plain(note)} for note in notes if note.strip()],
        "method": concept("scheme", scheme, f"Scheme {scheme}, {case.reading.reader} reader"),
        "device": {"display": ", ".join(f"{name} {version}" for name, version in case.versions.items())},
        "component": [
            {
                "code": concept(f"criterion:{scheme}", criterion.code, criterion_name(criterion)),
                "valueCodeableConcept": concept("outcome", criterion.outcome, criterion_detail(criterion)),
            }
            for criterion in assessment.criteria
        ],
    }


def _status(case: Case) -> str:
    if case.sign_off is None:
        return "preliminary"
    return "amended" if case.sign_off.amends else "final"


def _about(case: Case, identifier_system: str) -> dict[str, Any]:
    """FHIR forbids an empty field, so each is there only if it was given."""
    visit = case.visit
    fields: dict[str, Any] = {}
    if visit.patient_reference.strip():
        fields["subject"] = {"type": "Patient", "identifier": {"value": visit.patient_reference}}
        if _PATIENT_RESOURCE.fullmatch(visit.patient_reference):
            fields["subject"]["reference"] = visit.patient_reference
        elif identifier_system:
            fields["subject"]["identifier"]["system"] = identifier_system
    if visit.date:
        fields["effectiveDateTime"] = visit.date.isoformat()
    names = [visit.rater, case.sign_off.signed_by if case.sign_off else ""]
    if performers := [{"display": name} for name in dict.fromkeys(names) if name.strip()]:
        fields["performer"] = performers
    return fields


def concept(system: str, code: str, text: str) -> dict[str, Any]:
    """A CodeableConcept in one of the project's own systems."""
    return {"coding": [{"system": f"{SYSTEM}:{system}", "code": code.replace("_", "-")}], "text": text}


def _plain(text: str) -> str:
    """FHIR notes are Markdown, and what a clinician typed must stay text."""
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", text)
