"""Strokes as CSV: a row a point, with x, y, optionally time, and a pen or stroke column."""

import re

import numpy as np

from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import UnreadableError
from cdt_core.io import limits
from cdt_core.io.document import Document
from cdt_core.io.stroke_json import make_stroke
from cdt_core.io.tables import Row, read_table

_COLUMNS = {
    "x": ("x",),
    "y": ("y",),
    "time": ("timems", "tms", "time", "t", "timestamp", "times", "ts", "seconds"),
    "stroke": ("stroke", "strokeid", "strokenumber"),
    "pen": ("pen", "pendown", "penstate", "penstatus", "down"),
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
# No drawing takes under a second and none over a quarter of an hour, so a shorter span is in seconds.
_MIN_SPAN_MS = 1000
_MAY_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def open_stroke_csv(text: str) -> Document | None:
    """None if the text has no x and y columns."""
    table = read_table(text, _COLUMNS, {"x", "y"})
    if table is None:
        return None
    limits.check_points(text.count("\n") - 1)
    rows = list(table)
    if not rows:
        raise UnreadableError("The CSV has a header and no points.")
    if not {"stroke", "pen"} & rows[0].cells.keys():
        raise UnreadableError('The CSV needs a "stroke" or a "pen" column, to tell where the pen was lifted.')
    names = [name for name in ("x", "y", "time") if name in rows[0].cells]
    points = np.array([_numbers(rows, name) for name in names])
    if "time" in names and np.ptp(points[2]) < _MIN_SPAN_MS and (points[2] % 1).any():
        points[2] *= 1000

    down = np.array([_pen_is_down(row) for row in rows])
    labels = np.array([_stroke_label(row) for row in rows])
    breaks = np.flatnonzero((down[1:] != down[:-1]) | (labels[1:] != labels[:-1])) + 1
    runs = [run for run in np.split(np.arange(len(rows)), breaks) if down[run[0]]]
    drawing = Drawing(tuple(make_stroke(points[:, run], number) for number, run in enumerate(runs, 1)))
    return Document(1, lambda _: drawing)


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


def _stroke_label(row: Row) -> str:
    if row.cells.get("stroke") == "" and "pen" not in row.cells:
        raise UnreadableError(f"Line {row.line} has no stroke number.")
    return row.cells.get("stroke", "")


def _pen_is_down(row: Row) -> bool:
    state = re.sub(r"[.,]0+$", "", row.cells.get("pen", "1").lower())
    if state not in _PEN_IS_DOWN:
        raise UnreadableError(f'Line {row.line}: pen is "{row.cells["pen"]}". Use 1 for down and 0 for up.')
    return _PEN_IS_DOWN[state]
