"""The files that a case can be saved as, by suffix."""

import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.clock.visit import Visit
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.fhir import observation

CASE_FILE = ".cdt.json"
_MAX_REFERENCE_IN_A_NAME = 60


@dataclass(frozen=True)
class Record:
    title: str
    media_type: str
    write: Callable[[Case], bytes]


RECORDS = {
    ".pdf": Record("PDF for the chart", "application/pdf", chart_pdf),
    CASE_FILE: Record("Case file", "application/json", case_file.dump),
    ".fhir.json": Record(
        "FHIR Observation", "application/fhir+json", lambda case: json.dumps(observation(case), indent=1).encode()
    ),
}


def file_name(visit: Visit, suffix: str) -> str:
    """By reference and date, in characters that every system allows.

    >>> import datetime
    >>> file_name(Visit("Müller/17", datetime.date(2025, 3, 4), task="copy"), ".pdf")
    'clock_Müller-17_2025-03-04_copy.pdf'
    """
    reference = re.sub(r"\W+", "-", unicodedata.normalize("NFC", visit.patient_reference)).strip("-")
    parts = ["clock", reference[:_MAX_REFERENCE_IN_A_NAME], str(visit.date or "")]
    if visit.task == "copy":
        parts.append("copy")
    return "_".join(filter(None, parts)) + suffix
