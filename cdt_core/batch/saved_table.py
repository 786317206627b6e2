"""Reading back a table of results, which a run may have left half-written or a spreadsheet saved again."""

import csv
import io
from dataclasses import dataclass

from cdt_core.batch.results_csv import csv_bytes, csv_file
from cdt_core.errors import InputError

Row = dict[str, str]


@dataclass(frozen=True)
class SavedTable:
    """`rows` are the whole ones. `torn_line` is what an interrupted run wrote of one more.

    `is_as_written` says that the file is byte for byte as we write it, so that writing it again loses nothing.
    """

    header: list[str]
    rows: list[Row]
    torn_line: bytes
    is_as_written: bool

    def could_be_torn_from(self, source: str) -> bool:
        """Whether the torn line may be the start of a row for this file."""
        start = csv_bytes([[source, ""]]).rstrip()
        return self.torn_line.startswith(start) or start.startswith(self.torn_line)


def read_table(data: bytes) -> SavedTable:
    """Raises InputError, with a clause that says why, unless the whole file makes sense."""
    # A line may be torn in the middle of a character, so what is not UTF-8 is looked for once that line is off.
    text = data.decode("utf-8-sig", "surrogateescape")
    try:
        lines = [cells for cells in csv.reader(io.StringIO(text, newline="")) if cells]
    except csv.Error as error:
        raise InputError(f"it is not valid CSV ({error})") from error
    if not lines or lines[0][0] != "source":
        raise InputError("its columns are not those of a run's results, parted by commas")
    torn_line = b""
    before_the_last = csv_file(lines[:-1])
    if len(lines) > 1 and not text.endswith("\n") and data.startswith(before_the_last):
        torn_line = data.removeprefix(before_the_last)
        lines.pop()
    try:
        data.removesuffix(torn_line).decode()
    except UnicodeDecodeError as error:
        raise InputError("it is no longer UTF-8") from error
    header, *rows = lines
    if any(len(cells) != len(header) for cells in rows):
        raise InputError("not every row has as many cells as the header")
    named = [dict(zip(header, cells, strict=True)) for cells in rows]
    # Excel's "CSV UTF-8" differs from ours only in its cells, such as TRUE for True.
    has_our_booleans = all(row.get("last_of_file") in ("True", "False") for row in named)
    return SavedTable(header, named, torn_line, has_our_booleans and data == csv_file(lines) + torn_line)
