"""The printable test form: the instruction in words, Shulman's 10 cm circle, and for the copy task a model."""

import io

from reportlab.graphics import renderPDF
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Task
from cdt_core.errors import InputError
from cdt_core.figures.model_clock import model_clock
from cdt_core.records.fonts import BOLD, REGULAR, markup, not_embedded, using_fonts
from cdt_core.wording.patient import LANGUAGES

PAPERS = {"a4": A4, "letter": LETTER}
_CREATOR = "cdt form"
_RADIUS, _MODEL_SIDE, _MARGIN = 50 * mm, 70 * mm, 22 * mm
_INSTRUCTION = ParagraphStyle("instruction", fontName=REGULAR, fontSize=16, leading=23)
# From the top of the page. The text stays far from the circle, and tells which way is up.
_INSTRUCTION_TOP, _MODEL_TOP = 47 * mm, 76 * mm
_INSTRUCTION_BOTTOM = {"command": 100 * mm, "copy": 72 * mm}
_CIRCLE_CENTRE = {"command": 165 * mm, "copy": 212 * mm}


def blank_form(
    time: ClockTime = ClockTime(),
    paper: str = "a4",
    language: str = "en",
    task: Task = "command",
    instruction: str = "",
) -> bytes:
    """`instruction` takes the place of the language's own. The command form has no figures for a patient to copy."""
    output, words = io.BytesIO(), LANGUAGES[language]
    width, height = PAPERS[paper]
    with using_fonts():
        page = Canvas(output, (width, height), invariant=True, lang=language)
        page.setTitle(words.form_title)
        page.setCreator(_CREATOR)
        page.setFont(BOLD, 15)
        page.drawString(_MARGIN, height - 24 * mm, words.form_title)
        page.setFont(REGULAR, 10)
        page.drawString(_MARGIN, height - 36 * mm, f"{words.form_patient} {'_' * 34}     {words.form_date} {'_' * 22}")
        _draw_instruction(page, instruction.strip() or words.instruction(time, task=task), task, width, height)
        if task == "copy":
            left, bottom = (width - _MODEL_SIDE) / 2, height - _MODEL_TOP - _MODEL_SIDE
            renderPDF.draw(model_clock(time, _MODEL_SIDE), page, left, bottom)
        page.setLineWidth(1.3)
        page.circle(width / 2, height - _CIRCLE_CENTRE[task], _RADIUS)
        page.save()
    return output.getvalue()


def is_blank_form(pdf: bytes) -> bool:
    """False once a viewer has saved it, since a patient may have drawn on it there.

    A viewer either writes the file anew, without ReportLab's comments, or appends to it, with a second end mark.
    """
    return _CREATOR.encode() in pdf and b"% ReportLab" in pdf and pdf.count(b"%%EOF") == 1


def _draw_instruction(page: Canvas, instruction: str, task: Task, width: float, height: float) -> None:
    # A record spells such a character as its code point, which would mean nothing to a patient.
    if missing := not_embedded(instruction):
        raise InputError(f'The form\'s font lacks "{missing}". Give the instruction aloud, or on the pad.')
    room_across, room_down = width - 2 * _MARGIN, _INSTRUCTION_BOTTOM[task] - _INSTRUCTION_TOP
    paragraph = Paragraph(markup(instruction, _INSTRUCTION.fontSize, room_across), _INSTRUCTION)
    _, needed = paragraph.wrap(room_across, room_down)
    if needed > room_down:
        lines, max_lines = (int(one // _INSTRUCTION.leading) for one in (needed, room_down))
        raise InputError(f"The instruction takes {lines} lines, and the {task} form has room for {max_lines}.")
    paragraph.drawOn(page, _MARGIN, height - _INSTRUCTION_TOP - needed)
