"""Text and CSV as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import charset_normalizer

from cdt_core.errors import UnreadableError

_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 30


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


def decode(data: bytes) -> str | None:
    """The text, or None if the bytes are not text."""
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    text = None if match is None else str(match).lstrip("\ufeff")
    return None if text is None or "\0" in text else text


def read_table(text: str, columns: Mapping[str, tuple[str, ...]], required: set[str]) -> Iterator[Row] | None:
    """The rows under the first line that names the `required` columns, or None if no line does.

    `columns` gives each column's accepted headings, in lower-case letters alone.
    """
    for delimiter in _DELIMITERS:
        rows = _rows(text, delimiter)
        for _, cells in islice(rows, _MAX_TITLE_ROWS):
            headings = [re.sub(r"\(.*\)|\[.*\]|[^a-z]", "", cell.lower()) for cell in cells]
            places = {
                name: headings.index(heading)
                for name, accepted in columns.items()
                for heading in reversed(accepted)
                if heading in headings
            }
            if required <= places.keys() and not any(other in cell for cell in cells for other in ";\t"):
                return _named(rows, places, cells)
    return None


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise UnreadableError(f"Line {reader.line_num} is not valid CSV: {error}.") from error


def _named(rows: Iterator[tuple[int, list[str]]], places: dict[str, int], header: list[str]) -> Iterator[Row]:
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise UnreadableError(f"Line {line} has more cells than the header. Quote cells that hold the separator.")
        if any(cells) and cells != header:
            yield Row(line, {name: cells[place] if place < len(cells) else "" for name, place in places.items()})
