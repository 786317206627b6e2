"""Text, CSV and workbooks as spreadsheets save them."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import charset_normalizer

from cdt_core.errors import UnreadableError
from cdt_core.io import limits

_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 30
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

# A row's line number, and its cells.
Cells = tuple[int, list[str]]
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    """`rows` are those under the header, less the empty ones. Each has at least as many cells as the header."""

    header: list[str]
    rows: Iterator[Cells]
    sheet: str = ""


def decode(data: bytes) -> str | None:
    """The text, or None if the bytes are not text. Valid UTF-8 is UTF-8, however odd its characters."""
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    match = min(matches, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    text = None if match is None else str(match).lstrip("\ufeff")
    return None if text is None or "\0" in text else text


def find_in_text(text: str, is_header: IsHeader) -> Table | None:
    """The table under the first line that `is_header` accepts, with whichever separator makes it so."""
    for delimiter in _DELIMITERS:

        def is_header_alone(cells: list[str]) -> bool:
            return is_header(cells) and not any(other in cell for cell in cells for other in ";\t")

        if table := _find(_csv_rows(text, delimiter), is_header_alone):
            return table
    return None


def find_in_file(data: bytes, is_header: IsHeader) -> list[Table]:
    """That of a CSV, or one for each sheet of an .xlsx workbook that has such a header."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    if not data.startswith(b"PK\x03\x04"):
        return list(filter(None, [find_in_text(decode(data) or "", is_header)]))
    found = (_find(rows, is_header, sheet) for sheet, rows in _sheets(data).items())
    return list(filter(None, found))


def _find(rows: Iterator[Cells], is_header: IsHeader, sheet: str = "") -> Table | None:
    for _, cells in islice(rows, _MAX_TITLE_ROWS):
        if is_header(cells):
            filled = ((line, row + [""] * (len(cells) - len(row))) for line, row in rows if any(row) and row != cells)
            return Table(cells, filled, sheet)
    return None


def _csv_rows(text: str, delimiter: str) -> Iterator[Cells]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise UnreadableError(f"Line {reader.line_num} is not valid CSV: {error}.") from error


def _sheets(data: bytes) -> dict[str, Iterator[Cells]]:
    import openpyxl  # it takes a third of a second, which a CSV need not pay

    try:
        limits.check_bytes(sum(info.file_size for info in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except UnreadableError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise UnreadableError("This is no .xlsx workbook, or a damaged one. Save it as .xlsx or CSV.") from error
    return {
        sheet.title: enumerate((["" if cell is None else str(cell).strip() for cell in row] for row in sheet.values), 1)
        for sheet in book.worksheets
    }
