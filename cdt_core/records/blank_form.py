"""The printable test form: the instruction in words, and Shulman's 10 cm circle."""

import io

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from cdt_core.clock.time import ClockTime
from cdt_core.wording.patient import instruction

PAPERS = {"a4": A4, "letter": LETTER}
_RADIUS, _MARGIN = 50 * mm, 22 * mm


def blank_form(time: ClockTime = ClockTime(), paper: str = "a4") -> bytes:
    """It has no figures for a patient to copy. The text stays far from the circle, and tells which way is up."""
    output = io.BytesIO()
    width, height = PAPERS[paper]
    page = Canvas(output, (width, height), invariant=True)
    page.setTitle("Clock Drawing Test")
    page.setFont("Helvetica-Bold", 16)
    page.drawString(_MARGIN, height - 24 * mm, "Clock Drawing Test")
    page.setFont("Helvetica", 11)
    page.drawString(_MARGIN, height - 36 * mm, f"Patient reference {'_' * 30}     Date {'_' * 20}")
    page.setFont("Helvetica", 17)
    for number, words in enumerate(simpleSplit(instruction(time), "Helvetica", 17, width - 2 * _MARGIN)):
        page.drawString(_MARGIN, height - 54 * mm - number * 24, words)
    page.setLineWidth(1.3)
    page.circle(width / 2, height - 165 * mm, _RADIUS)
    page.save()
    return output.getvalue()
