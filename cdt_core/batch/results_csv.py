"""Results as CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence

from cdt_core.batch.columns import RESULTS, STROKES, cells_of, opinion_columns, own_column_names
from cdt_core.case.json_lines import Line

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_NEGATIVE_NUMBER = re.compile(r"-\d+([.,]\d+)?(e-?\d+)?")


def as_text(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name such as "=cmd()"."""
    text = "" if value is None else str(value)
    is_formula = text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if is_formula and not _NEGATIVE_NUMBER.fullmatch(text) else text


def csv_bytes(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")


def csv_file(rows: Iterable[Iterable[str]]) -> bytes:
    """The start of a file, with the byte order mark that tells Excel that names are UTF-8."""
    return codecs.BOM_UTF8 + csv_bytes(rows)


def header_with(manifest_headings: Iterable[str], scorers: Iterable[str] = ()) -> list[str]:
    ours = [column.name for column in RESULTS]
    ours += [column for scorer in scorers for column in opinion_columns(scorer).values()]
    return [*dict.fromkeys(ours), *map(as_text, own_column_names(manifest_headings).values())]


def rows_of(lines: list[Line], header: Sequence[str]) -> list[list[str]]:
    """One file's results, under whichever columns `header` has."""
    rows = []
    for line in lines:
        cells = {as_text(name): cell for name, cell in cells_of(line).items()} | {"last_of_file": line is lines[-1]}
        rows.append([as_text(cells.get(name)) for name in header])
    return rows


def to_csv(files: Sequence[list[Line]]) -> bytes:
    every_line = [line for lines in files for line in lines]
    headings = (heading for line in every_line for heading in line.get("manifest", {}))
    header = header_with(headings, (scorer for line in every_line for scorer in line["opinions"]))
    rows = (row for lines in files for row in rows_of(lines, header))
    return csv_file([header, *rows])


def strokes_header() -> bytes:
    return csv_file([[column.name for column in STROKES]])


def stroke_rows_csv(lines: Iterable[Line]) -> bytes:
    strokes = (line | stroke for line in lines for stroke in line.get("strokes") or ())
    return csv_bytes([as_text(stroke[column.name]) for column in STROKES] for stroke in strokes)
