"""The one loader. A file's kind is told by its content, never by its name."""

from cdt_core.clock.codes import NoteCode
from cdt_core.clock.statements import Note
from cdt_core.errors import UnreadableError
from cdt_core.io import limits
from cdt_core.io.document import Document
from cdt_core.io.images import is_image, open_image
from cdt_core.io.pdf import case_file_in_pdf, is_pdf, open_pdf
from cdt_core.io.stroke_csv import open_stroke_csv
from cdt_core.io.stroke_json import open_stroke_json
from cdt_core.io.text import decode

_ACCEPTED = (
    "Use a PNG, JPEG, TIFF, BMP, GIF, WebP, HEIC, AVIF or PDF file, or strokes as JSON, ndjson or CSV with x and y "
    "columns."
)
_ZIP_START = b"PK\x03\x04"


def open_document(data: bytes) -> Document:
    """Its pages, none of which is decoded yet. Raises UnreadableError for a file of any other kind."""
    return _by_its_kind(data).bounded()


def is_a_pdf_file(data: bytes) -> bool:
    """And not a picture or a zip that has a PDF near its start."""
    return is_pdf(data) and not is_image(data) and not data.startswith(_ZIP_START)


def attached_case_file(data: bytes) -> bytes | None:
    """None unless this is a chart PDF of ours. Raises UnreadableError for a PDF that cannot be opened."""
    if not is_a_pdf_file(data):
        return None
    limits.check_bytes(len(data))
    return case_file_in_pdf(data)


def _by_its_kind(data: bytes) -> Document:
    limits.check_bytes(len(data))
    if is_image(data):
        return open_image(data)
    if data.startswith(_ZIP_START):
        raise UnreadableError(f"This is a zip archive or an office document. {_ACCEPTED}")
    if is_pdf(data):
        return open_pdf(data)
    text = decode(data)
    if text is None:
        raise UnreadableError(f"This is a file of an unknown kind. {_ACCEPTED}")
    is_json = text.content.lstrip().startswith(("{", "["))
    document = open_stroke_json(text.content) if is_json else open_stroke_csv(text.content)
    if document is None:
        raise UnreadableError(f"This is text without strokes. {_ACCEPTED}")
    return document if text.is_utf_8 else document.noting(Note(NoteCode.NOT_UTF_8, {"code_page": text.code_page}))
