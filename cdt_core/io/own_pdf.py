"""Knowing our own PDFs when they come back, so that a record is reopened and never scored as a scan.

A page is known by its text, which outlasts printing to PDF and merging, as metadata does not. Each page of a chart
record names its attachment in a footer, and that name holds the attachment's checksum. So neither a damaged case file
nor another visit's is taken for the one that the pages show. Call these only while holding PDFium's lock.
"""

import hashlib
import re
from contextlib import closing, suppress

import pypdfium2

from cdt_core.io import limits

_CHECKSUM_DIGITS = 16
# What released versions have printed, in lower case and without spaces. It must not follow a change of wording.
_ATTACHMENT = re.compile(r"case_[0-9a-f]{16}\.cdt\.json")
_FOOTER = re.compile(f"casefileattached:({_ATTACHMENT.pattern})")
_TITLE = "clockdrawingtest"
_VISITS_TITLE = "clockdrawingtest:visits"
_INTENDED_USE = "aresearchandteachingaid,notamedicaldeviceoradiagnosis"

_A_RECORD = "This is a chart record made by this program, and not a scan."
_FROM_AN_EARLIER_RELEASE = (
    f"{_A_RECORD} Like the PDFs of earlier releases, it carries no case file. Open its case file or the scan."
)
_LOST = (
    f"{_A_RECORD} Its attached case file is lost, as happens when a PDF is printed, merged or saved again. Open the "
    "PDF as it was downloaded, or its case file."
)
_DAMAGED = f"{_A_RECORD} Its attached case file is damaged. Open the PDF as it was downloaded, or its case file."
_MERGED = (
    f"{_A_RECORD} It was merged with other pages. Open the PDF as it was downloaded, or save the attachment {{name}} "
    "from a PDF viewer and open that."
)
_PAGES_LOST = (
    "This PDF carries the case file of a chart record, but that record's pages are damaged, removed or turned into "
    "pictures. Save the attachment {name} from a PDF viewer and open that. Any scans need a file of their own."
)
_OF_VISITS = "This is a table of visits made by this program, and not a scan. Open each visit's own PDF or case file."


def attachment_name(case_file: bytes) -> str:
    """It holds a checksum, and nothing of the patient."""
    return f"case_{hashlib.sha256(case_file).hexdigest()[:_CHECKSUM_DIGITS]}.cdt.json"


def footer_for(case_file: bytes) -> str:
    """What every page of a PDF that carries this case file must say."""
    return f"Case file attached: {attachment_name(case_file)}. Open this PDF in the dashboard to restore the visit."


def attached_case_file(document: pypdfium2.PdfDocument) -> bytes | None:
    """The case file that every page names, if it is whole. None for any other PDF."""
    name = _attachment_named_in(_text_of(document, 0))
    if name is None:
        return None
    limits.check_pages(len(document))
    for index in range(1, len(document)):
        if _attachment_named_in(_text_of(document, index)) != name:
            return None
    return _whole_attachment(document, name)


def why_no_page_is_a_scan(document: pypdfium2.PdfDocument) -> str:
    """A cause that holds for the whole file, which then gets one message. Empty if each page must speak for itself."""
    pages = range(len(document))
    first = why_it_is_no_scan(document, 0)
    if first and all(why_it_is_no_scan(document, index) == first for index in pages[1:]):
        return first
    # A page of ours that has lost its text cannot be told from a scan, but its attachment shows that there is one.
    for attachment in _attachments(document):
        name = attachment.get_name()
        if _ATTACHMENT.fullmatch(name) and not any(name in _text_of(document, index) for index in pages):
            return _PAGES_LOST.format(name=name)
    return ""


def why_it_is_no_scan(document: pypdfium2.PdfDocument, index: int) -> str:
    """Empty for a page that is not one of our records, such as a form that a patient has drawn on."""
    text = _text_of(document, index)
    if name := _attachment_named_in(text):
        if _whole_attachment(document, name):
            return _MERGED.format(name=name)
        return _DAMAGED if _attachments_called(document, name) else _LOST
    if _TITLE not in text or _INTENDED_USE not in text:
        return ""
    return _OF_VISITS if _VISITS_TITLE in text else _FROM_AN_EARLIER_RELEASE


def _text_of(document: pypdfium2.PdfDocument, index: int) -> str:
    """In lower case and without white space, which each program that rewrites a PDF lays out in its own way."""
    try:
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            return "".join(text.get_text_range().lower().split())
    except pypdfium2.PdfiumError:
        return ""  # a broken page gets its own error when it is drawn, and the others are still read


def _attachment_named_in(text: str) -> str | None:
    """The footer comes last, after any note into which another record's footer was pasted."""
    names = _FOOTER.findall(text)
    return names[-1] if names else None


def _attachments(document: pypdfium2.PdfDocument) -> list[pypdfium2.PdfAttachment]:
    """Those that can be found. A broken entry must not keep a scan from being read."""
    found = []
    for index in range(document.count_attachments()):
        with suppress(pypdfium2.PdfiumError):
            found.append(document.get_attachment(index))
    return found


def _attachments_called(document: pypdfium2.PdfDocument, name: str) -> list[pypdfium2.PdfAttachment]:
    return [attachment for attachment in _attachments(document) if attachment.get_name() == name]


def _whole_attachment(document: pypdfium2.PdfDocument, name: str) -> bytes | None:
    for attachment in _attachments_called(document, name):
        with suppress(pypdfium2.PdfiumError):
            data = bytes(attachment.get_data())
            if attachment_name(data) == name:
                return data
    return None
