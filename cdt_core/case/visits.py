"""Several saved cases of one patient, side by side."""

import datetime

from cdt_core.case.case import Case


def in_date_order(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: case.visit.date or datetime.date.max)


def differences(cases: list[Case]) -> list[str]:
    """Warnings that the visits may not be of one person, or may not be comparable."""
    if len(cases) < 2:
        return []
    references = dict.fromkeys(case.visit.patient_reference.strip() for case in cases)
    warnings = []
    if len(references) > 1:
        listed = ", ".join(reference or "none" for reference in references)
        warnings.append(f"The patient references differ ({listed}). These may be different people.")
    elif "" in references:
        warnings.append("No patient reference is given, so nothing shows that these are one person's.")
    for name in cases[0].conditions:
        if len(values := dict.fromkeys(case.conditions[name] for case in cases)) > 1:
            warnings.append(f"{name} differs ({', '.join(values)}), so the scores may not be comparable.")
    return warnings
