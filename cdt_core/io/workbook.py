"""The sheets of an .xlsx workbook, with each cell as a person sees it."""

import datetime
import io
import zipfile
from dataclasses import dataclass

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cdt_core.errors import UnreadableError
from cdt_core.io import limits
from cdt_core.io.number_format import as_shown
from cdt_core.io.workbook_markup import SheetMarkup, read_markup

# Every cell up to the furthest value is held in memory, empty or not.
_MAX_CELLS = 5_000_000
_HALF_A_SECOND = datetime.timedelta(seconds=0.5)


class NoValue(str):
    """What stands in a cell that has no value: a formula that was never calculated, or an error such as #REF!."""


@dataclass(frozen=True)
class Sheet:
    """`rows` begin at cell A1. Hidden lines count from 1, and hidden columns from 0."""

    name: str
    rows: list[list[str]]
    is_hidden: bool
    hidden_lines: frozenset[int]
    hidden_columns: frozenset[int]


def read_workbook(data: bytes) -> list[Sheet]:
    """Its worksheets in order, hidden ones too."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        limits.check_bytes(sum(info.file_size for info in archive.infolist()))
        markups = read_markup(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                markup = markups[about.name]
                _check_extent(about.name, markup)
                rows = _rows(book.get_sheet_by_name(about.name), markup)
                is_hidden = about.visible != SheetVisibleEnum.Visible
                hidden_cells = frozenset(markup.hidden_lines), frozenset(markup.hidden_columns)
                sheets.append(Sheet(about.name, rows, is_hidden, *hidden_cells))
        return sheets
    except UnreadableError:
        raise
    except Exception as error:  # the zip, XML and workbook readers each have several errors of their own
        raise UnreadableError("This is no .xlsx workbook, or a damaged one. Save it as .xlsx or CSV.") from error


def _check_extent(name: str, markup: SheetMarkup) -> None:
    if markup.height * markup.width > _MAX_CELLS:
        raise UnreadableError(
            f'The sheet "{name}" has values as far as row {markup.height} and column {markup.width}; the limit is '
            f"{_MAX_CELLS:,} cells. Copy the table alone into a new workbook."
        )


def _rows(sheet: CalamineSheet, markup: SheetMarkup) -> list[list[str]]:
    rows = [[""] * markup.width for _ in range(markup.height)]
    for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
        for column, value in enumerate(values):
            if value != "":
                rows[row][column] = _text(value, markup.number_formats.get((row, column), ""))
    for (row, column), text in markup.without_a_value.items():
        rows[row][column] = NoValue(text)
    # A merged cell speaks for each row that it spans. Across columns it is a title or a remark, and is read once.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        if column < markup.width:
            for cells in rows[top + 1 : bottom + 1]:
                cells[column] = rows[top][column]
    return rows


def _text(value: object, number_format: str) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return as_shown(value, number_format)
    if isinstance(value, datetime.time):
        # It is stored as a fraction of a day, which may fall just short of the minute.
        moment = datetime.datetime.combine(datetime.date.min, value) + _HALF_A_SECOND
        return moment.time().isoformat("seconds")
    return str(value).strip()
