"""From a case to the models of the current file format. Each model takes only its own fields from the live value."""

import base64
import io
from dataclasses import asdict

from PIL import Image

from cdt_core.case import format_3
from cdt_core.case.case import Case
from cdt_core.clock.assessment import Assessment
from cdt_core.clock.opinion import NETWORK
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Criterion, Doubt, Fault
from cdt_core.io.stroke_json import to_record
from cdt_core.wording.criteria import criterion_detail, criterion_name
from cdt_core.wording.faults import fault_text
from cdt_core.wording.remarks import doubt_text, finding_text, note_text
from cdt_core.wording.verdict import main_reason


def stored_clock(case: Case) -> format_3.Clock:
    """The source's file name is left out, since it often names the patient."""
    png = io.BytesIO()
    Image.fromarray(case.picture).save(png, "PNG")
    return format_3.Clock.model_validate(
        {
            "id": case.id,
            "was_signed": case.was_signed,
            "versions": case.versions,
            "visit": case.visit,
            "settings": asdict(case.settings),
            "reading": _reading(case.machine_reading),
            "corrections": case.corrections,
            "judgements": case.judgements,
            "result": {
                "machine": _assessment(case.machine_assessment),
                "corrected": _assessment(case.assessment),
                "sign_off": case.sign_off,
                "second_opinion": case.opinions.get(NETWORK),
                "process": case.process,
            },
            "drawing": format_3.Drawing(
                picture_png=base64.b64encode(png.getvalue()).decode(),
                pen=to_record(case.pen) if case.pen else None,
                scan_jpeg=base64.b64encode(case.scan_jpeg).decode() if case.scan_jpeg else None,
            ),
        }
    )


class _Worded:
    """A live value with further attributes: the sentences that are stored beside its codes."""

    def __init__(self, value: object, **words: object) -> None:
        vars(self).update(vars(value) | words)


def _reading(reading: Reading) -> _Worded:
    notes = [_Worded(note, text=note_text(note)) for note in reading.notes]
    return _Worded(reading, doubts=list(map(_doubt, reading.doubts)), notes=notes)


def _assessment(assessment: Assessment) -> _Worded:
    return _Worded(
        assessment,
        main_reason=main_reason(assessment),
        faults=list(map(_fault, assessment.faults)),
        criteria=list(map(_criterion, assessment.criteria)),
        review_reasons=list(map(_doubt, assessment.review_reasons)),
        findings=[_Worded(finding, text=finding_text(finding)) for finding in assessment.findings],
    )


def _criterion(criterion: Criterion) -> _Worded:
    return _Worded(criterion, name=criterion_name(criterion), detail=criterion_detail(criterion))


def _fault(fault: Fault) -> _Worded:
    doubt = _doubt(fault.doubt) if fault.doubt else None
    return _Worded(fault, text=fault_text(fault), criterion=fault.criterion.code, doubt=doubt)


def _doubt(doubt: Doubt) -> _Worded:
    return _Worded(doubt, text=doubt_text(doubt))
