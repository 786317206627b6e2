"""The PDF for the chart with its case file attached, so that one file is both the record and the saved work."""

from collections.abc import Sequence

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.io import own_pdf
from cdt_core.io.pdf import with_attachment
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.options import RecordOptions


def reopenable_pdf(cases: Sequence[Case], options: RecordOptions = RecordOptions()) -> bytes:
    """Of a visit's one or two clocks. The attachment is the very file that `case_file.dump` gives."""
    stored = case_file.dump(*cases)
    pdf = chart_pdf(cases, options, own_pdf.footer_for(stored))
    return with_attachment(pdf, own_pdf.attachment_name(stored), stored)
