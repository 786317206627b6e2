"""Warnings for comparing visits."""

from collections.abc import Sequence

from cdt_core.clock.visit import Conditions
from cdt_core.wording.review import conditions_in_words


def visit_warnings(patient_references: Sequence[str], conditions: Sequence[Conditions]) -> list[str]:
    """That the visits may not be of one person, or may not be comparable. Each sequence has an item a visit."""
    if len(conditions) < 2:
        return []
    warnings = []
    references = dict.fromkeys(reference.strip() for reference in patient_references)
    if len(references) > 1:
        names = ", ".join(reference or "none" for reference in references)
        warnings.append(f"The patient references differ ({names}). These may be different people.")
    elif "" in references:
        warnings.append("No patient reference is given, so nothing shows that these are one person's.")
    worded = [conditions_in_words(one) for one in conditions]
    for label in worded[0]:
        values = dict.fromkeys(one[label] for one in worded)
        if len(values) > 1:
            warnings.append(f"{label} differs ({', '.join(values)}), so the scores may not be comparable.")
    return warnings
