"""Finding the table in a CSV or a workbook, under any title rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.csv_rows import CsvRows
from cdt_core.io.text import decode
from cdt_core.io.workbook import Sheet, read_workbook

_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 30
_WORKBOOK_START = b"PK\x03\x04"

# A row's line number, and its cells.
Cells = tuple[int, list[str]]
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    """`rows` are those under the header, less the empty ones. Each has at least as many cells as the header.

    `above` are the rows over the header, such as a title.

    `cautions` are sentences on how the file was read. Hidden lines count from 1, and hidden columns from 0.
    """

    header: list[str]
    header_line: int
    rows: Iterator[Cells]
    above: tuple[Cells, ...] = ()
    sheet: str = ""
    cautions: tuple[str, ...] = ()
    hidden_lines: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()


def find_in_text(text: str, is_header: IsHeader) -> Table | None:
    """The table under the first line that `is_header` accepts, with whichever separator makes it so."""

    def is_header_alone(cells: list[str]) -> bool:
        return is_header(cells) and not any(other in cell for cell in cells for other in ";\t")

    for delimiter in _DELIMITERS:
        rows = CsvRows(text, delimiter)
        if table := _find(rows, is_header_alone):
            rows.check_against(table.header, table.header_line)
            return table
    return None


def sheet_names(data: bytes) -> list[str]:
    """Those of a workbook that hold anything, hidden ones too. A CSV has none."""
    if not data.startswith(_WORKBOOK_START):
        return []
    return [sheet.name for sheet in read_workbook(data) if any(map(any, sheet.rows))]


def find_in_file(data: bytes, is_header: IsHeader, sheet: str | None = None) -> list[Table]:
    """That of a CSV, or one for each sheet of an .xlsx workbook that has such a header. `sheet` names the only one."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    if data.startswith(_WORKBOOK_START):
        sheets = read_workbook(data)
        return _find_in_workbook(sheets if sheet is None else [_named(sheet, sheets)], is_header)
    if sheet is not None:
        raise InputError(f'The sheet "{sheet}" was named, but this file is no workbook.')
    text = decode(data)
    if text is None:
        raise UnreadableError("This is neither text nor an .xlsx workbook. Save it as .xlsx or as CSV in UTF-8.")
    table = find_in_text(text.content, is_header)
    if table is None:
        return []
    return [table if text.is_utf_8 else replace(table, cautions=(text.caution(),))]


def _named(name: str, sheets: list[Sheet]) -> Sheet:
    """As in a spreadsheet, letter case does not count."""
    for sheet in sheets:
        if sheet.name.casefold() == name.casefold():
            return sheet
    names = " and ".join(f'"{sheet.name}"' for sheet in sheets)
    raise InputError(f'The workbook has no sheet "{name}". It has {names}.')


def _find_in_workbook(sheets: list[Sheet], is_header: IsHeader) -> list[Table]:
    """A hidden sheet counts only if no visible one has the header."""
    visible: list[Table] = []
    hidden: list[Table] = []
    for sheet in sheets:
        if table := _find(enumerate(sheet.rows, 1), is_header):
            found = hidden if sheet.is_hidden else visible
            found.append(
                replace(table, sheet=sheet.name, hidden_lines=sheet.hidden_lines, hidden_columns=sheet.hidden_columns)
            )
    if not visible:
        return [replace(table, cautions=(f'The sheet "{table.sheet}" is hidden.',)) for table in hidden]
    passed_over = tuple(f'The hidden sheet "{table.sheet}" was not used.' for table in hidden)
    return [replace(table, cautions=passed_over) for table in visible]


def _find(rows: Iterator[Cells], is_header: IsHeader) -> Table | None:
    above: list[Cells] = []
    for line, cells in islice(rows, _MAX_TITLE_ROWS):
        if is_header(cells):
            return Table(cells, line, _filled(cells, rows), tuple(_filled(cells, iter(above))))
        above.append((line, cells))
    return None


def _filled(header: list[str], rows: Iterator[Cells]) -> Iterator[Cells]:
    """Each as long as the header, and less empty rows and repeats of the header."""
    for line, cells in rows:
        if any(cells) and cells != header:
            yield line, cells + [""] * (len(header) - len(cells))
