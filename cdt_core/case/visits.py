"""Several saved cases of one patient, side by side."""

import datetime

from cdt_core.case.case import Case


def in_date_order(cases: list[Case]) -> list[Case]:
    """Undated cases come last."""
    return sorted(cases, key=lambda case: case.visit.date or datetime.date.max)
