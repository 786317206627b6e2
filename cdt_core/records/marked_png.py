"""The clock with its faults marked and listed, as one picture."""

import io

from reportlab.pdfgen.canvas import Canvas

from cdt_core.case.case import Case
from cdt_core.figures.canvas import to_png
from cdt_core.figures.colours import VERDICT_COLOURS
from cdt_core.figures.marked_clock import fault_layers
from cdt_core.io.pdf import render_page
from cdt_core.records.dates import date_in_words
from cdt_core.records.fonts import using_fonts
from cdt_core.records.pdf_clock import ClockPicture
from cdt_core.records.pdf_parts import BODY, large, line
from cdt_core.wording.faults import KEY_TO_THE_MARKS, fault_text, lettered
from cdt_core.wording.review import cautions_in_words, status_in_words
from cdt_core.wording.verdict import VERDICT_WORDS

# In points.
_SIDE, _MARGIN, _LINE_GAP = 384, 8, 3
_PIXELS_A_POINT = 2


def marked_png(case: Case) -> bytes:
    output, marks = io.BytesIO(), fault_layers(case)
    with using_fonts():
        verdict = f"{VERDICT_WORDS[case.verdict]}: {case.score_in_words}"
        lines = [large(verdict, 10, VERDICT_COLOURS[case.verdict])]
        if case.overridden or case.reading.no_attempt or not case.sure_faults:
            lines.append(line("", case.main_reason, _SIDE, BODY))
        lines += [line(letter, fault_text(fault), _SIDE, BODY) for letter, fault in lettered(case.faults)]
        small_print = [*cautions_in_words(case.assessment), f"{status_in_words(case.assessment, case.sign_off)}."]
        small_print.append(f"Patient: {case.visit.patient_reference or 'not given'}.")
        small_print.append(f"Date of the test: {date_in_words(case.visit)}.")
        if case.limits_caution:
            small_print.append(case.limits_caution)
        if any(layer.contents for layer in marks):
            small_print.append(KEY_TO_THE_MARKS)
        lines += [line("", words, _SIDE) for words in small_print]
        heights = [one.wrap(_SIDE, _SIDE)[1] + _LINE_GAP for one in lines]
        top = _MARGIN + sum(heights)
        page = Canvas(output, (_SIDE + 2 * _MARGIN, top + _SIDE + _MARGIN))
        ClockPicture(case, _SIDE, marks).drawOn(page, _MARGIN, top)
        for one, height in zip(lines, heights, strict=True):
            top -= height
            one.drawOn(page, _MARGIN, top)
        page.save()
    return to_png(render_page(output.getvalue(), _PIXELS_A_POINT))
