"""A result as a FHIR R4 Observation.

We found no LOINC code for a Shulman score, so every code here is in the project's own systems.
"""

import re
from typing import Any

from cdt_core.case.case import Case
from cdt_core.clock.assessment import INTENDED_USE, describe_score
from cdt_core.records.wording import corrections_in_words

_SYSTEM = "urn:cdt-dashboard"
_CATEGORIES = "http://terminology.hl7.org/CodeSystem/observation-category"


def observation(case: Case) -> dict[str, Any]:
    assessment, visit, scheme = case.assessment, case.visit, case.settings.scheme
    notes = [
        f"{case.headline}. {describe_score(case.score)}. {case.main_reason} {case.meaning}",
        f"The machine's own reading scored {case.machine_assessment.score}.",
        *(f"Flagged: {reason.text}" for reason in assessment.review_reasons),
        *(f"Correction: {words}" for words in corrections_in_words(case)),
        *assessment.findings,
        "; ".join(f"{name}: {value}" for name, value in case.conditions.items()),
        case.sign_off.reason if case.sign_off else "",
        visit.notes,
        INTENDED_USE,
    ]
    optional = {
        "subject": visit.patient_reference.strip()
        and {"type": "Patient", "identifier": {"value": visit.patient_reference}},
        "effectiveDateTime": visit.date and visit.date.isoformat(),
        "performer": visit.rater.strip() and [{"display": visit.rater}],
    }
    return {
        "resourceType": "Observation",
        "status": "final" if case.sign_off else "preliminary",
        "category": [{"coding": [{"system": _CATEGORIES, "code": "survey", "display": "Survey"}]}],
        "code": _concept("observation", "shulman-1993", "Clock Drawing Test, Shulman score (1 is best, 6 is worst)"),
        **{name: value for name, value in optional.items() if value},
        "valueInteger": case.score,
        "interpretation": [_concept("verdict", case.headline, case.headline)],
        "note": [{"text": _plain(note)} for note in notes if note.strip()],
        "method": _concept("scheme", scheme, f"Scheme {scheme}, {case.reading.reader} reader"),
        "device": {"display": ", ".join(f"{name} {version}" for name, version in case.versions.items())},
        "component": [
            {
                "code": _concept(f"criterion:{scheme}", criterion.name, criterion.name),
                "valueCodeableConcept": _concept("outcome", criterion.outcome, criterion.detail),
            }
            for criterion in assessment.criteria
        ],
    }


def _concept(system: str, code: str, text: str) -> dict[str, Any]:
    return {"coding": [{"system": f"{_SYSTEM}:{system}", "code": re.sub(r"\W+|_", "-", code.lower())}], "text": text}


def _plain(text: str) -> str:
    """FHIR notes are Markdown, and what a clinician typed must stay text."""
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", text)
