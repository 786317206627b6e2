"""The PDF for the chart with its case file attached, so that one file is both the record and the saved work."""

import io
from collections.abc import Sequence

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.io import own_pdf
from cdt_core.io.pdf import with_attachment
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.fonts import REGULAR, using_fonts
from cdt_core.records.options import RecordOptions

# In the bottom margin, and clear of the edge that a printer cannot reach.
_FOOTER_HEIGHT_PT = 9 * mm
_FOOTER_SIZE_PT = 7


def reopenable_pdf(cases: Sequence[Case], options: RecordOptions = RecordOptions()) -> bytes:
    """Of a visit's one or two clocks. The attachment is the very file that `case_file.dump` gives."""
    stored = case_file.dump(*cases)
    footer = _page_with_footer(own_pdf.footer_for(stored))
    return with_attachment(chart_pdf(cases, options), own_pdf.attachment_name(stored), stored, overlay=footer)


def _page_with_footer(words: str) -> bytes:
    output = io.BytesIO()
    with using_fonts():
        page = Canvas(output, A4)
        page.setFont(REGULAR, _FOOTER_SIZE_PT)
        page.drawCentredString(A4[0] / 2, _FOOTER_HEIGHT_PT, words)
        page.save()
    return output.getvalue()
