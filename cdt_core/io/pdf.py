"""PDF pages as grey pages, and the file that a PDF carries. All use of PDFium starts here, under its lock."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pypdfium2

from cdt_core.drawing.drawing import MM_PER_INCH, Drawing, Pixels
from cdt_core.errors import UnreadableError
from cdt_core.io import fax, limits, own_pdf, pdf_pictures
from cdt_core.io.document import Document
from cdt_core.io.images import small_colours, unsquashed

_LONG_SIDE, _MAX_SIDE = 2400, 3600
_MIN_SCANNED_SHARE = 0.9  # of the page's area
_POINTS_PER_INCH = 72
_PAPERS_MM = ((210, 297), (216, 279), (148, 210), (216, 356))  # A4, letter, A5, legal
_NOT_DRAWN = (pypdfium2.raw.FPDF_PAGEOBJ_TEXT, pypdfium2.raw.FPDF_PAGEOBJ_FORM)
# PDFium is not thread-safe, even across documents.
_pdfium = threading.Lock()


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def open_pdf(data: bytes) -> Document:
    """Its pages as scans. A page of one of our own records is refused."""
    with _opened(data) as document:
        pages = len(document)
        limits.check_pages(pages)
        if cause := own_pdf.why_no_page_is_a_scan(document):
            raise UnreadableError(cause)

    def load(index: int) -> Drawing:
        with _opened(data) as document:
            if cause := own_pdf.why_it_is_no_scan(document, index):
                raise UnreadableError(cause)
            return _drawing(document, index)

    return Document(pages, load)


def case_file_in_pdf(data: bytes) -> bytes | None:
    """The case file of a chart record of ours. None for any other PDF."""
    with _opened(data) as document:
        return own_pdf.attached_case_file(document)


def why_its_record_is_refused(data: bytes) -> str:
    """For a PDF that gave no case file: the cause, if any page is of a record of ours. Otherwise it is empty."""
    with _opened(data) as document:
        limits.check_pages(len(document))
        reasons = (own_pdf.why_it_is_no_scan(document, index) for index in range(len(document)))
        return own_pdf.why_no_page_is_a_scan(document) or next(filter(None, reasons), "")


def with_attachment(pdf: bytes, name: str, attached: bytes) -> bytes:
    """A PDF of our own with a file attached."""
    output = io.BytesIO()
    with _opened(pdf) as document:
        document.new_attachment(name).set_data(attached)
        document.save(output)
    return output.getvalue()


def render_page(data: bytes, pixels_a_point: float = 1) -> Pixels:
    """The first page of a PDF of our own, as RGB."""
    with _opened(data) as document:
        bitmap = document[0].render(scale=pixels_a_point)
        pixels = np.array(bitmap.to_pil().convert("RGB"))
        bitmap.close()
        return pixels


def _mm_per_pixel(page: pypdfium2.PdfPage, long_side_px: int) -> float | None:
    """A page of any other size than a sheet of paper's has only wrapped a picture, whose scale is unknown."""
    sides_mm = np.sort(page.get_size()) * MM_PER_INCH / _POINTS_PER_INCH
    is_paper = any(np.allclose(sides_mm, paper, rtol=0.02) for paper in _PAPERS_MM)
    return float(sides_mm[1] / long_side_px) if is_paper else None


def _drawing(document: pypdfium2.PdfDocument, index: int) -> Drawing:
    page = document[index]
    # Text, such as a layer of OCR, is no drawing. Anything else that lies over a scan may be the clock.
    drawn = [one for one in page.get_objects() if one.type not in _NOT_DRAWN]
    images = [one for one in drawn if isinstance(one, pypdfium2.PdfImage)]
    sizes = pdf_pictures.checked_sizes(document, index) if images else []
    scan = images[0] if len(drawn) == len(images) == 1 and not pypdfium2.raw.FPDFPage_GetAnnotCount(page) else None
    long_side_px = _LONG_SIDE
    if scan and _fills(scan, page):
        # A scan keeps its own resolution, or its mask's, so that one too coarse to read is still seen to be.
        long_side_px = min(max(map(max, sizes), default=_LONG_SIDE), _MAX_SIDE)
    bitmap = page.render(scale=long_side_px / max(page.get_size()))
    picture = bitmap.to_pil()
    grey, colours = np.asarray(picture.convert("L")), small_colours(picture)
    bitmap.close()
    drawing = Drawing(image=grey, mm_per_pixel=_mm_per_pixel(page, max(grey.shape)), colours=colours)
    return unsquashed(drawing, *_fax_stretch(scan, page)) if scan else drawing


def _fills(image: pypdfium2.PdfImage, page: pypdfium2.PdfPage) -> bool:
    left, bottom, right, top = image.get_bounds()
    return bool((right - left) * (top - bottom) > _MIN_SCANNED_SHARE * math.prod(page.get_size()))


def _fax_stretch(scan: pypdfium2.PdfImage, page: pypdfium2.PdfPage) -> tuple[int, int]:
    """How many times as wide and as high the page should be, if it shows a standard fax with square pixels."""
    (width, height), placed = scan.get_px_size(), scan.get_matrix()
    if not fax.has_standard_size(width, height):
        return 1, 1
    dot_pt, line_pt = math.hypot(placed.a, placed.b) / width, math.hypot(placed.c, placed.d) / height
    has_square_pixels = math.isclose(dot_pt, line_pt, rel_tol=0.1)
    if not has_square_pixels or not fax.is_squashed(np.array(scan.get_bitmap().to_pil().convert("L"))):
        return 1, 1
    is_on_its_side = (abs(placed.c) > abs(placed.d)) != (page.get_rotation() in (90, 270))
    return (fax.STRETCH, 1) if is_on_its_side else (1, fax.STRETCH)


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with _pdfium:
        try:
            with pypdfium2.PdfDocument(data) as document:
                document.init_forms()  # or ink in a form's field is not drawn
                yield document
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise UnreadableError("The PDF is password-protected. Save a copy without the password.") from error
            raise UnreadableError("The PDF is damaged, cut short or has no pages.") from error
