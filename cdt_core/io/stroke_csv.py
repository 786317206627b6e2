"""Strokes as CSV: a row a point, with x, y, optionally time, and a pen, stroke or pressure column."""

import re
from dataclasses import dataclass, replace

import numpy as np

from cdt_core.drawing.drawing import Drawing, Floats, Stroke
from cdt_core.drawing.hover import without_hover
from cdt_core.errors import UnreadableError
from cdt_core.io import limits
from cdt_core.io.document import Document
from cdt_core.io.stray_points import check_for_stray_points
from cdt_core.io.stroke_json import make_stroke
from cdt_core.io.stroke_times import in_milliseconds, stated_unit_ms, words_of
from cdt_core.io.tables import Table, find_in_text

# The headings of each column, with the preferred one first, and less any unit.
_COLUMNS = {
    "x": ("x",),
    "y": ("y",),
    "time": ("timems", "tms", "time", "t", "timestamp", "times", "ts", "elapsed", "elapsedtime", ""),
    "stroke": ("stroke", "strokeid", "strokenumber"),
    "pen": ("pen", "pendown", "penstate", "penstatus", "down"),
    "pressure": ("pressure", "penpressure", "force"),
    "whose": ("subject", "subjectid", "patient", "patientid", "participant", "participantid", "drawing", "drawingid"),
}
_PEN_IS_DOWN = {
    "1": True,
    "down": True,
    "true": True,
    "yes": True,
    "0": False,
    "up": False,
    "false": False,
    "no": False,
}
_MAY_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


def open_stroke_csv(text: str) -> Document | None:
    """None if the text has no x and y columns."""
    table = find_in_text(text, lambda header: {"x", "y"} <= _places(header).keys())
    if table is None:
        return None
    limits.check_points(max(text.count("\n"), text.count("\r")) - 1)
    places = _places(table.header)
    rows = _named_rows(table, places)
    pressures = _pressures(rows)
    if not {"stroke", "pen"} & places.keys() and (pressures is None or pressures.all()):
        raise UnreadableError('The CSV needs a "stroke" or a "pen" column, to tell where the pen was lifted.')
    points = np.array([_numbers(rows, name) for name in ("x", "y", "time") if name in places])

    down = np.array([_pen_is_down(row) for row in rows])
    labels = np.array([_stroke_label(row) for row in rows])
    breaks = np.flatnonzero((down[1:] != down[:-1]) | (labels[1:] != labels[:-1])) + 1
    runs = [run for run in np.split(np.arange(len(rows)), breaks) if down[run[0]]]
    _check_one_drawing([rows[run[0]] for run in runs])
    strokes = [make_stroke(points[:, run], number) for number, run in enumerate(runs, 1)]
    if pressures is not None:
        strokes = [replace(stroke, pressures=pressures[run]) for stroke, run in zip(strokes, runs, strict=True)]
    drawing = without_hover(Drawing(tuple(strokes)))
    check_for_stray_points(drawing)
    if "time" in places:
        drawing = in_milliseconds(drawing, stated_unit_ms(table.header[places["time"]]))
    else:  # a record has no place for pressures without times
        drawing = replace(drawing, strokes=tuple(Stroke(stroke.points) for stroke in drawing.strokes))
    return Document(1, lambda _: drawing)


def _places(header: list[str]) -> dict[str, int]:
    names = list(map(_bare_name, header))
    places = {}
    for column, accepted in _COLUMNS.items():
        if present := [name for name in accepted if name in names]:
            places[column] = names.index(present[0])
    return places


def _bare_name(heading: str) -> str | None:
    """Its letters alone, less a unit. A heading that is only a unit, such as "seconds", gives ""."""
    words = words_of(re.sub(r"\(.*\)|\[.*\]", "", heading))
    if words and words[-1] not in ("s", "timems", "tms") and stated_unit_ms(words[-1]):
        return "".join(words[:-1])
    return "".join(words) or None


def _named_rows(table: Table, places: dict[str, int]) -> list[Row]:
    rows = []
    for line, cells in table.rows:
        if any(cells[len(table.header) :]):
            raise UnreadableError(f"Line {line} has more cells than the header. Quote cells that hold the separator.")
        rows.append(Row(line, {name: cells[place] for name, place in places.items()}))
    if not rows:
        raise UnreadableError("The CSV has a header and no points.")
    return rows


def _check_one_drawing(first_rows: list[Row]) -> None:
    """From the first row of each stroke. Two people's strokes, laid over one another, can pass as one clock."""
    seen: set[str] = set()
    for before, row in zip([None, *first_rows], first_rows, strict=False):
        label = row.cells.get("stroke", "")
        is_another_person = before and row.cells.get("whose") not in ("", first_rows[0].cells.get("whose"))
        if is_another_person or (before and label in seen and label != before.cells.get("stroke", "")):
            raise UnreadableError(f"Another drawing seems to begin at line {row.line}. Save each in a file of its own.")
        seen.add(label)


def _numbers(rows: list[Row], name: str) -> list[float]:
    numbers = []
    for row in rows:
        try:
            numbers.append(float(row.cells[name].replace(",", ".").replace("\N{MINUS SIGN}", "-")))
        except ValueError:
            raise UnreadableError(
                f'Line {row.line}: {name} is "{row.cells[name]}", which is not a plain number.'
            ) from None
    marked = [row for row in rows if not row.cells[name].lstrip("-").isdigit()]
    mixed_marks = len({"," in row.cells[name] for row in marked}) > 1
    if mixed_marks or (
        0 < len(marked) < len(rows) and all(_MAY_BE_THOUSANDS.fullmatch(row.cells[name]) for row in marked)
    ):
        row = next((row for row in marked if _MAY_BE_THOUSANDS.fullmatch(row.cells[name])), marked[0])
        raise UnreadableError(
            f'Line {row.line}: {name} is "{row.cells[name]}", which may hold a thousands separator. Save without them.'
        )
    return numbers


def _pressures(rows: list[Row]) -> Floats | None:
    """An empty cell is no pressure. None if no row has any."""
    filled = [Row(row.line, {"pressure": row.cells.get("pressure") or "0"}) for row in rows]
    pressures = np.array(_numbers(filled, "pressure"))
    if not np.isfinite(pressures).all():
        row = filled[int(np.isfinite(pressures).argmin())]
        raise UnreadableError(f'Line {row.line}: pressure is "{row.cells["pressure"]}", which is not a plain number.')
    return pressures if pressures.any() else None


def _stroke_label(row: Row) -> str:
    if row.cells.get("stroke") == "" and "pen" not in row.cells:
        raise UnreadableError(f"Line {row.line} has no stroke number.")
    return row.cells.get("stroke", "")


def _pen_is_down(row: Row) -> bool:
    state = re.sub(r"[.,]0+$", "", row.cells.get("pen", "1").lower())
    if state not in _PEN_IS_DOWN:
        raise UnreadableError(f'Line {row.line}: pen is "{row.cells["pen"]}". Use 1 for down and 0 for up.')
    return _PEN_IS_DOWN[state]
