"""A visit as a FHIR R4 transaction Bundle: an Observation for each clock, and a DocumentReference with the PDF."""

import base64
import re
import uuid
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from cdt_core.case.case import Case
from cdt_core.case.command_and_copy import command_first
from cdt_core.errors import InputError
from cdt_core.records.fhir import SYSTEM, concept, observation
from cdt_core.records.options import RecordOptions
from cdt_core.records.reopenable_pdf import reopenable_pdf

Resource = dict[str, Any]

_TITLE = "Clock Drawing Test, record for the chart"


def bundle(cases: Sequence[Case], options: RecordOptions = RecordOptions()) -> Resource:
    """Each entry is a conditional update by identifier, so sending a visit again updates it."""
    if len({case.visit.patient for case in cases}) > 1:
        raise InputError("The two clocks have different patient references, so they cannot be filed as one visit.")
    cases = command_first(cases)
    entries = [_entry(observation(case, options)) for case in cases]
    if len({entry["fullUrl"] for entry in entries}) < len(entries):
        raise InputError("The command clock and the copy are the same clock, so one would overwrite the other.")
    document = _document_reference(entries, reopenable_pdf(cases, options))
    return {"resourceType": "Bundle", "type": "transaction", "entry": [*entries, _entry(document)]}


def _document_reference(entries: list[Resource], pdf: bytes) -> Resource:
    """It goes by the first clock's identifier, so it is still the same document once a copy is added."""
    observations = [entry["resource"] for entry in entries]
    first = observations[0]
    attachment = {"contentType": "application/pdf", "data": base64.b64encode(pdf).decode(), "title": _TITLE}
    document: Resource = {
        "resourceType": "DocumentReference",
        "identifier": [{"system": f"{SYSTEM}:pdf", "value": first["identifier"][0]["value"]}],
        "status": "current",
        "docStatus": _least_settled({one["status"] for one in observations}),
        "type": concept("document", "chart_record", _TITLE),
        "content": [{"attachment": attachment}],
        "context": {"related": [{"reference": entry["fullUrl"]} for entry in entries]},
    }
    if "subject" in first:
        document["subject"] = first["subject"]
    if date := first.get("effectiveDateTime"):
        document["context"]["period"] = {"start": date, "end": date}
    return document


def _least_settled(statuses: set[str]) -> str:
    """The PDF holds both clocks, so it is final only if both are."""
    return min(statuses, key=("preliminary", "amended", "final").index)


def _entry(resource: Resource) -> Resource:
    [identifier] = resource["identifier"]
    # In a search these four are operators, and an id comes from a file that anyone may have edited.
    value = re.sub(r"([\\,|$])", r"\\\1", identifier["value"])
    search = urlencode({"identifier": f"{identifier['system']}|{value}"}, safe=":")
    url = f"{resource['resourceType']}?{search}"
    return {
        "fullUrl": uuid.uuid5(uuid.NAMESPACE_URL, url).urn,
        "resource": resource,
        "request": {"method": "PUT", "url": url},
    }
