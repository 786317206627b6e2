"""The one-page record for the patient's chart."""

import io
import threading
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Image, KeepInFrame, Paragraph, SimpleDocTemplate, Spacer, Table

from cdt_core.case.case import Case
from cdt_core.clock.other_scales import totals
from cdt_core.figures import overlays
from cdt_core.figures.canvas import to_png
from cdt_core.figures.colours import VERDICT_COLOURS
from cdt_core.records.fonts import BOLD, REGULAR, markup, register_fonts
from cdt_core.wording.criteria import OUTCOME_WORDS, criterion_detail, criterion_name
from cdt_core.wording.other_scales import scale_name, scale_points
from cdt_core.wording.process import process_in_words
from cdt_core.wording.remarks import finding_text, note_text
from cdt_core.wording.review import cautions_in_words, conditions_in_words, corrections_in_words, status_in_words
from cdt_core.wording.verdict import INTENDED_USE, LEVEL_WORDS, VERDICT_WORDS, describe_score, meaning

_MARGIN = 14 * mm
_WIDTH, _HEIGHT = (side - 2 * _MARGIN - 12 for side in A4)
_PICTURE, _CELL_PADDING = 58 * mm, 8
_BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=8, leading=10.5, spaceAfter=2)
# reportlab's fonts are shared by the whole process, and keep state while a document is built.
_building = threading.Lock()


def chart_pdf(case: Case) -> bytes:
    output = io.BytesIO()
    with _building:
        register_fonts()
        story = [
            *_heading(case),
            _pictures(case),
            Spacer(0, 2 * mm),
            _criteria(case),
            Spacer(0, 2 * mm),
            *_details(case),
        ]
        margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
        document = SimpleDocTemplate(output, pagesize=A4, title="Clock Drawing Test", author="", **margins)
        document.build([KeepInFrame(_WIDTH, _HEIGHT, story, mode="shrink")])
    return output.getvalue()


def _line(label: str, text: str = "", width: float = _WIDTH) -> Paragraph:
    """`label` is our own wording, and `text` may be anyone's. `width` is that of its cell, in points."""
    room = width - _CELL_PADDING - stringWidth(f"{label} ", BOLD, _BODY.fontSize)
    return Paragraph(f"<b>{escape(label)}</b> {markup(text, _BODY.fontSize, room)}", _BODY)


def _large(text: str, size: float, colour: str = "#1b2733") -> Paragraph:
    style = ParagraphStyle("large", fontName=BOLD, fontSize=size, leading=1.5 * size, textColor=HexColor(colour))
    return Paragraph(escape(text), style)


def _heading(case: Case) -> list[Flowable]:
    visit = case.visit
    facts = {"Patient:": visit.patient_reference, "Date:": str(visit.date or ""), "Rater:": visit.rater}
    return [
        _large("Clock Drawing Test", 15),
        Table(
            [[_line(name, value or "not given", _WIDTH / 3) for name, value in facts.items()]],
            [_WIDTH / 3] * 3,
            style=[("LEFTPADDING", (0, 0), (-1, -1), 0)],
        ),
        _large(f"{VERDICT_WORDS[case.verdict]}: {describe_score(case.score)}", 12, VERDICT_COLOURS[case.verdict]),
        _line(f"{LEVEL_WORDS[case.score]}.", f"{case.main_reason} {meaning(case.score, case.needs_review)}"),
        _line("Status:", f"{status_in_words(case.assessment, case.sign_off)}."),
        *(_line("", caution) for caution in cautions_in_words(case.assessment)),
    ]


def _pictures(case: Case) -> Table:
    images = [
        Image(io.BytesIO(to_png(p)), _PICTURE, _PICTURE)
        for p in (case.picture, overlays.whole_reading(case.picture, case.reading))
    ]
    widths = [_PICTURE + 3 * mm] * 2 + [_WIDTH - 2 * _PICTURE - 6 * mm]
    conditions = [_line(f"{name}:", value, widths[-1]) for name, value in conditions_in_words(case.conditions).items()]
    scales = [
        _line(f"{scale_name(total)}:", scale_points(total, case.settings.time), widths[-1])
        for total in totals(case.assessment.other_scales)
    ]
    beside = [*conditions, Spacer(0, 3 * mm), _line("", "Other scales, unofficial; higher is better:"), *scales]
    return Table(
        [[*images, beside]],
        widths,
        style=[("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("LEFTPADDING", (0, 0), (-1, -1), 0)],
    )


def _criteria(case: Case) -> Table:
    rows = [[_line("Criterion"), _line("Outcome"), _line("Measured, and the limit")]]
    for criterion in case.assessment.criteria:
        words = OUTCOME_WORDS[criterion.outcome]
        outcome = _line(words) if criterion.outcome in ("minor", "failed") else _line("", words)
        rows.append([_line("", criterion_name(criterion)), outcome, _line("", criterion_detail(criterion))])
    everywhere = (0, 0), (-1, -1)
    style = [
        ("LINEBELOW", *everywhere, 0.3, HexColor("#b8c2cc")),
        ("VALIGN", *everywhere, "TOP"),
        ("LEFTPADDING", *everywhere, 0),
    ]
    return Table(rows, [44 * mm, 24 * mm, _WIDTH - 68 * mm], style=style)


def _details(case: Case) -> list[Flowable]:
    measured = process_in_words(case.process) if case.process else {}
    process = "; ".join(f"{name}: {value}" for name, value in measured.items())
    final = f"{case.score}. {case.sign_off.reason}" if case.sign_off else "not yet given."
    details = {
        "Scores:": f"machine's reading {case.machine_assessment.score}; after corrections "
        f"{case.assessment.score}; clinician's {final}",
        "Corrections:": " ".join(corrections_in_words(case.machine_reading, case.corrections)) or "none.",
        "Findings:": " ".join(map(finding_text, case.assessment.findings)),
        "Process, without norms:": process or "not recorded for a scan.",
        "Instruction:": case.visit.instruction,
        "Notes:": case.visit.notes,
        "Page:": " ".join(map(note_text, case.reading.notes)),
        "Versions:": ", ".join(f"{name} {version}" for name, version in case.versions.items()),
        "Intended use:": f"{INTENDED_USE} It has not been clinically validated.",
    }
    return [_line(label, text) for label, text in details.items() if text]
