"""The files that a case can be saved as, by suffix."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.fhir import observation


@dataclass(frozen=True)
class Record:
    title: str
    media_type: str
    write: Callable[[Case], bytes]


RECORDS = {
    ".pdf": Record("PDF for the chart", "application/pdf", chart_pdf),
    ".cdt.json": Record("Case file", "application/json", case_file.dump),
    ".fhir.json": Record(
        "FHIR Observation", "application/fhir+json", lambda case: json.dumps(observation(case), indent=1).encode()
    ),
}
