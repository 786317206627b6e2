"""PDF pages as grey pages."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pypdfium2

from cdt_core.drawing.drawing import MM_PER_INCH, Drawing, Pixels
from cdt_core.errors import UnreadableError
from cdt_core.io import limits
from cdt_core.io.document import Document
from cdt_core.io.images import small_colours

_LONG_SIDE, _MAX_SIDE = 2400, 3600
_POINTS_PER_INCH = 72
_PAPERS_MM = ((210, 297), (216, 279), (148, 210), (216, 356))  # A4, letter, A5, legal
_NOT_DRAWN = (pypdfium2.raw.FPDF_PAGEOBJ_TEXT, pypdfium2.raw.FPDF_PAGEOBJ_FORM)
# PDFium is not thread-safe, even across documents.
_pdfium = threading.Lock()


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def open_pdf(data: bytes) -> Document:
    with _opened(data) as document:
        pages = len(document)
    limits.check_pages(pages)

    def load(index: int) -> Drawing:
        with _opened(data) as document:
            page = document[index]
            bitmap = page.render(scale=_long_side(page) / max(page.get_size()))
            picture = bitmap.to_pil()
            grey, colours = np.asarray(picture.convert("L")), small_colours(picture)
            bitmap.close()
            return Drawing(image=grey, mm_per_pixel=_mm_per_pixel(page, max(grey.shape)), colours=colours)

    return Document(pages, load)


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


def _long_side(page: pypdfium2.PdfPage) -> int:
    """A scan keeps its own resolution, so that one too coarse to read is still seen to be."""
    width, height = page.get_size()
    # Text, such as a layer of OCR, is no drawing. Anything else that lies over the scan may be the clock.
    drawn = [one for one in page.get_objects() if one.type not in _NOT_DRAWN]
    images = [one for one in drawn if one.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    for image in images:
        limits.check_pixels(*image.get_px_size())
    if len(drawn) == len(images) == 1 and not pypdfium2.raw.FPDFPage_GetAnnotCount(page):
        left, bottom, right, top = images[0].get_bounds()
        if (right - left) * (top - bottom) > 0.9 * width * height:
            return int(min(max(images[0].get_px_size()), _MAX_SIDE))
    return _LONG_SIDE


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
