"""The pieces that the PDF records are made of."""

import io
from collections.abc import Iterable
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, KeepInFrame, PageBreak, Paragraph, SimpleDocTemplate

from cdt_core.records.fonts import BOLD, REGULAR, markup, using_fonts

_MARGIN = 14 * mm
# In the bottom margin, and clear of the edge that a printer cannot reach.
_FOOTER_HEIGHT_PT = 9 * mm
_FOOTER_SIZE_PT = 7
# What a page's frame and a table's cell keep clear, in points, on both sides together.
_FRAME_PADDING, _CELL_PADDING = 12, 8
WIDTH, _HEIGHT = (side - 2 * _MARGIN - _FRAME_PADDING for side in A4)
SMALL = ParagraphStyle("small", fontName=REGULAR, fontSize=7.5, leading=9.5, spaceAfter=2)
BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=10, leading=13.5, spaceAfter=4)
RULE = HexColor("#b8c2cc")
EVERYWHERE = (0, 0), (-1, -1)
PLAIN_TABLE = [("VALIGN", *EVERYWHERE, "TOP"), ("LEFTPADDING", *EVERYWHERE, 0)]
RULED_TABLE = [*PLAIN_TABLE, ("LINEBELOW", *EVERYWHERE, 0.3, RULE)]


def build(title: str, pages: Iterable[list[Flowable]], footer: str = "") -> bytes:
    """On A4, each page shrunk to fit. Pass a generator, so that the pages are made under `using_fonts`."""
    output = io.BytesIO()
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    with using_fonts():
        story = [part for page in pages for part in (KeepInFrame(WIDTH, _HEIGHT, page, mode="shrink"), PageBreak())]
        document = SimpleDocTemplate(output, pagesize=A4, title=title, author="", **margins)
        # After the page, so that it is also the last of the page's text.
        document.afterPage = lambda: _write_footer(document.canv, footer)
        document.build(story[:-1])
    return output.getvalue()


def _write_footer(page: Canvas, words: str) -> None:
    page.setFont(REGULAR, _FOOTER_SIZE_PT)
    page.drawCentredString(A4[0] / 2, _FOOTER_HEIGHT_PT, words)


def line(label: str, text: str, width: float, style: ParagraphStyle = SMALL) -> Paragraph:
    """`label` is our own wording, in bold, and `text` may be anyone's. `width` is that of its cell, in points."""
    room = width - _CELL_PADDING - stringWidth(f"{label} ", BOLD, style.fontSize)
    return Paragraph(f"<b>{escape(label)}</b> {markup(text, style.fontSize, room)}", style)


def large(text: str, size: float, colour: str = "#1b2733") -> Paragraph:
    style = ParagraphStyle("large", fontName=BOLD, fontSize=size, leading=1.5 * size, textColor=HexColor(colour))
    return Paragraph(escape(text), style)
