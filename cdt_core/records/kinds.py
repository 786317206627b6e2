"""The files that a case can be saved as, by suffix."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.clock.visit import Visit
from cdt_core.records.chart_note import chart_note
from cdt_core.records.dates import date_in_words
from cdt_core.records.fhir import observation
from cdt_core.records.fhir_bundle import bundle
from cdt_core.records.marked_png import marked_png
from cdt_core.records.options import RecordOptions
from cdt_core.records.reopenable_pdf import reopenable_pdf

PDF = ".pdf"
CASE_FILE = ".cdt.json"
FHIR = ".fhir.json"
FHIR_BUNDLE = ".fhir-bundle.json"
_MAX_REFERENCE_IN_A_NAME = 60


@dataclass(frozen=True)
class Record:
    """`write` takes a visit's one or two clocks. Unless the record holds the `whole_visit`, it is given just one.

    One that `reopens` restores the visit, so downloading it saves the work.
    """

    title: str
    media_type: str
    write: Callable[[Sequence[Case], RecordOptions], bytes]
    whole_visit: bool = True
    reopens: bool = False


RECORDS = {
    PDF: Record("PDF for the chart", "application/pdf", reopenable_pdf, reopens=True),
    CASE_FILE: Record("Case file", "application/json", lambda cases, _: case_file.dump(*cases), reopens=True),
    FHIR: Record(
        "FHIR Observation",
        "application/fhir+json",
        lambda cases, options: json.dumps(observation(cases[0], options), indent=1).encode(),
        whole_visit=False,
    ),
    FHIR_BUNDLE: Record(
        "FHIR Bundle",
        "application/fhir+json",
        lambda cases, options: json.dumps(bundle(cases, options), indent=1).encode(),
    ),
    ".txt": Record("Chart note", "text/plain", lambda cases, options: f"{chart_note(cases, options)}\n".encode()),
    ".png": Record("Marked picture", "image/png", lambda cases, _: marked_png(cases[0]), whole_visit=False),
}


def file_name(visit: Visit, suffix: str) -> str:
    """By reference and date, in characters that every system allows.

    >>> import datetime
    >>> file_name(Visit("Müller/17", datetime.date(2025, 3, 4), task="copy"), ".pdf")
    'clock_Müller-17_2025-03-04_copy.pdf'
    """
    reference = re.sub(r"\W+", "-", unicodedata.normalize("NFC", visit.patient_reference)).strip("-")
    parts = ["clock", reference[:_MAX_REFERENCE_IN_A_NAME], date_in_words(visit)]
    if visit.task == "copy":
        parts.append("copy")
    return "_".join(filter(None, parts)) + suffix
