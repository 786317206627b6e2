"""The rows of a CSV, none of which may be lost inside a stray quote."""

import csv
import io
import re
from collections.abc import Iterator

from cdt_core.errors import UnreadableError


class CsvRows:
    """Yields each row's first line number and its cells.

    A quote at the start of a cell, such as a ditto mark, runs on to the next quote and takes in all that lies between.
    That is valid CSV, so it can be told from a note of several lines only once the header is known.
    """

    def __init__(self, text: str, delimiter: str) -> None:
        self._lines = io.StringIO(text, newline=None).readlines()
        self._delimiter = delimiter
        # Only a quote that is still open takes the added empty line into its row.
        self._reader = csv.reader([*self._lines, "\n"], delimiter=delimiter, skipinitialspace=True)
        self._stray_quote: re.Pattern[str] | None = None

    def check_against(self, header: list[str], line: int) -> None:
        """From here on, refuse a quoted cell that holds other cells or rows of the table under this header."""
        mark = re.escape(self._delimiter)
        # In a note, a space follows a comma. Between cells it does so only if it does in the header.
        is_spaced = f"{self._delimiter} " in self._lines[line - 1]
        between_cells = mark if is_spaced else rf"{mark}(?![ \n])"
        holds_rows = r"\n" if len(header) == 1 else rf"\n.*{between_cells}|{between_cells}.*\n"
        two_dittos_in_a_row = rf"\A{mark}(.*{mark})? *\Z"
        self._stray_quote = re.compile(f"{holds_rows}|{two_dittos_in_a_row}")
        self._check(header, line)

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        return self

    def __next__(self) -> tuple[int, list[str]]:
        line = self._reader.line_num + 1
        try:
            cells = next(self._reader)
        except csv.Error as error:
            raise UnreadableError(f'Line {line} is not valid CSV: {error}. A quote (") may be left open.') from error
        self._check(cells, line)
        return line, [cell.strip() for cell in cells]

    def _check(self, cells: list[str], line: int) -> None:
        if self._stray_quote is None or not cells or '"' not in self._lines[line - 1]:
            return
        is_never_closed = self._reader.line_num > len(self._lines)
        if is_never_closed or any(map(self._stray_quote.search, cells)):
            raise UnreadableError(
                f'Line {line} has a quote (") that does not seem to close in its own cell, and would hide what '
                "follows. Remove it, or write the value out if it is a ditto mark. If the cell is right, save as .xlsx."
            )
